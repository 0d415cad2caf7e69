package protocol

import (
	"math/rand/v2"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	codeLength = 6
	// With no vowels a code spells no word, and no two of these look alike.
	codeAlphabet = "BCDFGHJKMNPQRSTVWXZ3479"
)

var misreadDigits = strings.NewReplacer("2", "Z", "5", "S", "6", "G", "8", "B")

// NewShortCode returns a random code for a room or a tournament.
func NewShortCode() string {
	code := make([]byte, codeLength)
	for i := range code {
		// The top-level generator is ChaCha8 seeded by the system, so codes cannot be predicted.
		code[i] = codeAlphabet[rand.IntN(len(codeAlphabet))]
	}
	return string(code)
}

// ParseShortCode reads a code as people type it: in any letter case, with spaces or
// dashes, in full-width forms, or with a digit for the letter that it resembles.
func ParseShortCode(typed string) (code string, ok bool) {
	code = misreadDigits.Replace(strings.ToUpper(plain(typed)))
	if len(code) != codeLength || strings.Trim(code, codeAlphabet) != "" {
		return "", false
	}
	return code, true
}

// plain drops what people add to a word without meaning it: width, accents,
// spaces, dashes and invisible characters.
func plain(typed string) string {
	return strings.Map(func(r rune) rune {
		// Japanese keyboards type the last two for a dash.
		if unicode.In(r, unicode.White_Space, unicode.Pd, unicode.Pc, unicode.Cf, unicode.Mn) || r == 'ー' || r == '−' {
			return -1
		}
		return r
	}, norm.NFKD.String(typed))
}
