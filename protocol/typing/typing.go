// Package typing makes short codes for people to type, and reads what they type, forgiving letter
// case, spaces, dashes, accents and full-width characters.
package typing

import (
	"math/rand/v2"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// alphabet has the characters of a code. With no vowels a code spells no word, and no two of the
// characters look alike. Each is worth 4.5 bits.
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

// ParseCode returns a typed code of any length in its usual spelling, or "" if it has a character
// that no code has.
func ParseCode(typed string) string {
	code := misreadDigits.Replace(strings.ToUpper(Plain(typed)))
	if strings.Trim(code, alphabet) != "" {
		return ""
	}
	return code
}

// Plain returns a word with full-width characters made plain, and without accents, spaces, dashes,
// underscores and invisible characters.
func Plain(typed string) string {
	return strings.Map(func(r rune) rune {
		// Japanese keyboards type the last two for a dash.
		if unicode.In(r, unicode.White_Space, unicode.Pd, unicode.Pc, unicode.Cf, unicode.Mn) || r == 'ー' || r == '−' {
			return -1
		}
		return r
	}, norm.NFKD.String(typed))
}
