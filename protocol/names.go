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
	animals    = strings.Fields("Badger Crane Dolphin Falcon Fox Gecko Heron Koala Lynx Otter Owl Panda Puffin Robin Tiger Whale")
)

// FriendlyName returns the name of a player who gave none, such as "Lucky Otter".
func FriendlyName(player string) string {
	n := int(crc32.ChecksumIEEE([]byte(player)) >> 1)
	return adjectives[n%len(adjectives)] + " " + animals[n/len(adjectives)%len(animals)]
}

// DistinctName returns a clean name as it is or, if it could pass for one of
// the taken names, with a number after it.
func DistinctName(name string, taken ...string) string {
	roster := Roster{}
	for _, other := range taken {
		roster.note(skeletonOf(other))
	}
	return roster.Add(name)
}

// A Roster is names that a reader can tell apart.
type Roster map[skeleton]bool

// Add is [DistinctName] for the names that were added before.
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

func withSuffix(name, suffix string) string {
	end := 0
	chars := graphemes.FromString(name)
	for n := len(suffix); n < MaxNameChars && chars.Next() && chars.End()+len(suffix) <= maxNameBytes; n++ {
		end = chars.End()
	}
	return strings.TrimSpace(name[:end]) + suffix
}

// These are what the server calls its bots, the crowd and those whose name is hidden, in each language of the pages, without spaces.
var reservedNames = func() (skeletons []skeleton) {
	others := "Thecrowd Removedplayer Formerplayer 全场观众 已移出的玩家 已注销的玩家 " +
		"简单电脑 瞌睡电脑 心急电脑 中等电脑 稳健电脑 机灵电脑 犀利电脑 困难电脑"
	for _, name := range slices.Concat(botNames, strings.Fields(others)) {
		skeletons = append(skeletons, skeletonOf(strings.ReplaceAll(name, " ", "")))
	}
	return skeletons
}()

// IsReservedName reports whether a clean name, with or without a number, could pass for one of the server's own.
func IsReservedName(name string) bool {
	return slices.ContainsFunc(reservedNames, skeletonOf(strings.ReplaceAll(strings.TrimRight(name, " 0123456789"), " ", "")).isConfusableWith)
}
