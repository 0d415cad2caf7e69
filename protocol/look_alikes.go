package protocol

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A skeleton is a name reduced to three forms, for finding names that a reader could confuse. The
// forms ignore letter case; case and script; and the difference between characters that are drawn
// alike. No form ignores both case and the likeness of I to l, as that would make Ian the same as
// Lan.
type skeleton struct{ inAnyCase, inAnyScript, asDrawn string }

func (l skeleton) isConfusableWith(other skeleton) bool {
	return l.inAnyCase == other.inAnyCase || l.inAnyScript == other.inAnyScript || l.asDrawn == other.asDrawn
}

// forms splits a name's skeleton into three, each with only one of its reduced spellings, for use
// as keys of a [Roster].
func (l skeleton) forms() []skeleton {
	return []skeleton{{inAnyCase: l.inAnyCase}, {inAnyScript: l.inAnyScript}, {asDrawn: l.asDrawn}}
}

// toLatin replaces Cyrillic, Greek and Armenian letters with the Latin letters that look the same.
var toLatin = replacerOf("AАΑ BВΒ CСϹ EЕΕ HНΗ IІΙӀ JЈ KКΚ MМΜ NΝ OОΟ PРΡ SЅ TТΤ XХΧ YҮΥ ZΖ " +
	"aаɑα cсϲ dԁ eе gɡ hһ iі jј lӏ oоοօ pрρ qԛ sѕ uυ vνѵ wԝ xх yуү")

var strokesAndRings = replacerOf("lI1| O0")

// replacerOf takes groups of characters with spaces between them, and returns a replacer that turns
// each character into the first of its group, which must be ASCII.
func replacerOf(groups string) *strings.Replacer {
	var pairs []string
	for group := range strings.FieldsSeq(groups) {
		for _, alike := range group[1:] {
			pairs = append(pairs, string(alike), group[:1])
		}
	}
	return strings.NewReplacer(pairs...)
}

func skeletonOf(name string) skeleton {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, norm.NFKD.String(name))
	latin, fold := toLatin.Replace(visible), cases.Fold()
	return skeleton{inAnyCase: fold.String(visible), inAnyScript: strings.ReplaceAll(fold.String(latin), "0", "o"), asDrawn: strokesAndRings.Replace(latin)}
}
