package protocol

import (
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

var (
	adjectives = strings.Fields("Bold Brave Bright Calm Clever Cosy Eager Gentle Happy Jolly Keen Lucky Merry Nimble Quick Sunny")
	// things has no animals, as the face beside a name may be a different animal.
	things = strings.Fields("Acorn Comet Cloud Clover Domino Ember Kite Lemon Mango Maple Marble Noodle Pebble River Tulip Waffle")
)

// FriendlyName returns a made-up name, such as "Lucky Mango", for a player who gave none. The same
// player id always gives the same name.
func FriendlyName(player string) string {
	n := int(crc32.ChecksumIEEE([]byte(player)) >> 1)
	return adjectives[n%len(adjectives)] + " " + things[n/len(adjectives)%len(things)]
}

// DistinctName returns name, with a number after it if a reader could confuse it with one of the
// taken names. name must have been through [CleanName].
func DistinctName(name string, taken ...string) string {
	roster := Roster{}
	for _, other := range taken {
		roster.note(skeletonOf(other))
	}
	return roster.Add(name)
}

// A Roster is a set of names that a reader can tell apart. Start with Roster{}.
type Roster map[skeleton]bool

// Add puts a name in the roster and returns it, with a number after it if a reader could confuse it
// with a name that was added before.
func (r Roster) Add(name string) string {
	candidate, seen := name, skeletonOf(name)
	for n := 2; slices.ContainsFunc(seen.forms(), func(form skeleton) bool { return r[form] }); n++ {
		candidate = withSuffix(name, " "+strconv.Itoa(n))
		seen = skeletonOf(candidate)
	}
	r.note(seen)
	return candidate
}

func (r Roster) note(name skeleton) {
	for _, form := range name.forms() {
		r[form] = true
	}
}

// withSuffix appends a suffix to a name, and shortens the name if the result would be too long.
func withSuffix(name, suffix string) string {
	end := 0
	chars := graphemes.FromString(name)
	for n := len(suffix); n < MaxNameChars && chars.Next() && chars.End()+len(suffix) <= maxNameBytes; n++ {
		end = chars.End()
	}
	return strings.TrimSpace(name[:end]) + suffix
}

// reservedNames are the names that the server gives to its bots, the crowd, and removed or erased
// players, in each language of the pages and without spaces.
var reservedNames = func() (skeletons []skeleton) {
	others := "Thecrowd Removedplayer Formerplayer 全场观众 已移出的玩家 已注销的玩家 " +
		"电脑小豆芽 电脑瞌睡虫 电脑急先锋 电脑铁方方 电脑老稳头 电脑小滑头 电脑快刀手 电脑大魔王"
	for _, name := range slices.Concat(botNames, strings.Fields(others)) {
		skeletons = append(skeletons, skeletonOf(strings.ReplaceAll(name, " ", "")))
	}
	return skeletons
}()

// IsReservedName reports whether a cleaned name, with or without a number after it, could be
// confused with a name that the server uses, such as "Easy bot" or "The crowd".
func IsReservedName(name string) bool {
	return slices.ContainsFunc(reservedNames, skeletonOf(strings.ReplaceAll(strings.TrimRight(name, " 0123456789"), " ", "")).isConfusableWith)
}
