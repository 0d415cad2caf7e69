// Package typing makes and reads the codes that people type, and knows what they add without meaning it.
package typing

import (
	"math/rand/v2"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// With no vowels a code spells no word, and no two of these look alike. Each is worth 4.5 bits.
const alphabet = "BCDFGHJKMNPQRSTVWXZ3479"

var misreadDigits = strings.NewReplacer("2", "Z", "5", "S", "6", "G", "8", "B")

// NewCode returns a random code.
func NewCode(length int) string {
	code := make([]byte, length)
	for i := range code {
		// The top-level generator is ChaCha8 seeded by the system, so codes cannot be predicted.
		code[i] = alphabet[rand.IntN(len(alphabet))]
	}
	return string(code)
}

// ParseCode reads a code of any length. It returns "" if no code has such characters.
func ParseCode(typed string) string {
	code := misreadDigits.Replace(strings.ToUpper(Plain(typed)))
	if strings.Trim(code, alphabet) != "" {
		return ""
	}
	return code
}

// Plain drops width, accents, spaces, dashes and invisible characters from a word.
func Plain(typed string) string {
	return strings.Map(func(r rune) rune {
		// Japanese keyboards type the last two for a dash.
		if unicode.In(r, unicode.White_Space, unicode.Pd, unicode.Pc, unicode.Cf, unicode.Mn) || r == 'ー' || r == '−' {
			return -1
		}
		return r
	}, norm.NFKD.String(typed))
}
