package protocol

import (
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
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
	shapes := make([]string, len(taken))
	for i, other := range taken {
		shapes[i] = shapeOf(other)
	}
	candidate := name
	for n := 2; slices.Contains(shapes, shapeOf(candidate)); n++ {
		candidate = withSuffix(name, " "+strconv.Itoa(n))
	}
	return candidate
}

func withSuffix(name, suffix string) string {
	end := 0
	chars := graphemes.FromString(name)
	for n := len(suffix); n < MaxNameChars && chars.Next() && chars.End()+len(suffix) <= maxNameBytes; n++ {
		end = chars.End()
	}
	return strings.TrimSpace(name[:end]) + suffix
}

// Cyrillic and Greek letters, and digits, that are drawn like the Latin letter before them.
var lookAlikes = func() map[rune]rune {
	latin := map[rune]rune{}
	for group := range strings.FieldsSeq("aаαɑ bвβ cсϲ dԁ eеε gɡ hнһ jј kкκ li1|ıіιӏ mм nп oо0οօ pрρ qԛ sѕ tтτ vѵ wԝ xхχ yуγү zζ") {
		for _, r := range group {
			latin[r] = rune(group[0])
		}
	}
	return latin
}()

// These Greek letters resemble one Latin letter as a capital and another when small.
var greekByCase = strings.NewReplacer("Η", "h", "η", "n", "Ν", "n", "ν", "v", "Υ", "y", "υ", "u", "Μ", "m", "μ", "u")

// shapeOf gives names that a reader would take for each other the same text.
func shapeOf(name string) string {
	folded := cases.Fold().String(greekByCase.Replace(norm.NFKD.String(name)))
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		if latin, ok := lookAlikes[r]; ok {
			return latin
		}
		return r
	}, folded)
}
