package protocol

import (
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/unicode/norm"
)

// maxStackedMarks is how many combining marks one letter keeps. No script needs more, and more
// would spill over other lines.
const maxStackedMarks = 4

// CleanName returns a name as it will be shown: in Unicode's composed form (NFC), with single
// spaces, and without characters that hide or reorder text. It fails with bad_name if nothing
// visible is left or the name is reserved, and with too_long.
func CleanName(typed string) (string, error) {
	name, err := cleanText(typed, "name", CodeBadName, MaxNameChars, maxNameBytes)
	if err == nil && IsReservedName(name) {
		return "", &Error{Code: CodeBadName, Reason: "name_reserved", Message: "that name is the server's own; choose another"}
	}
	return name, err
}

// CleanChat tidies a line of chat as [CleanName] tidies a name. It fails with bad_frame if the line
// is blank, and with too_long.
func CleanChat(typed string) (string, error) {
	return cleanText(typed, "chat line", CodeBadFrame, MaxChatChars, maxChatBytes)
}

func cleanText(typed, what string, ifBlank Code, maxChars, maxBytes int) (string, error) {
	// Counting marks while decomposed gives the same text when it is cleaned again.
	text := dropTallStacks(norm.NFD.String(strings.Map(dropHidden, typed)))
	text = norm.NFC.String(strings.Join(strings.Fields(text), " "))
	if !strings.ContainsFunc(text, isVisible) {
		return "", Errorf(ifBlank, "a %s cannot be blank", what)
	}
	if len(text) > maxBytes || countChars(text) > maxChars {
		return "", Errorf(CodeTooLong, "a %s has at most %d characters, in %d bytes", what, maxChars, maxBytes)
	}
	return text, nil
}

// dropHidden is a mapping for [strings.Map] that turns blank characters into spaces, and drops
// control and formatting characters.
func dropHidden(r rune) rune {
	switch {
	case unicode.IsSpace(r), strings.ContainsRune("\u2800\u3164\u115F\u1160\uFFA0\U0001D159", r):
		return ' ' // these letters and symbols are drawn as nothing
	case r == '\u200C', r == '\u200D', r >= '\U000E0020' && r <= '\U000E007F':
		return r // Persian, Indic scripts, joined emoji and flags need these
	case unicode.In(r, unicode.Cc, unicode.Cf), r == '\u034F', r == '\uFFFC':
		return -1
	}
	return r
}

// dropTallStacks drops each letter's combining marks beyond maxStackedMarks.
func dropTallStacks(text string) string {
	stacked := 0
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Me), r == '\u034F':
			stacked++
			if stacked > maxStackedMarks || r == '\u034F' {
				return -1
			}
		case !unicode.Is(unicode.Cf, r):
			stacked = 0
		}
		return r
	}, text)
}

// isVisible reports whether a character is drawn. An unknown character counts as visible, because
// an emoji that is newer than Go's tables is in no category.
func isVisible(r rune) bool {
	return !unicode.In(r, unicode.White_Space, unicode.M, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point)
}

func countChars(text string) (n int) {
	for chars := graphemes.FromString(text); chars.Next(); {
		n++
	}
	return n
}
