package web

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/language"
)

// A Preview is what a link to a page shows in a messenger. The zero value describes the site.
type Preview struct {
	// Title is the key of a message, which may have Name, Other and the variant in it.
	Title, Name, Other string
	Variant            string
	Width, Height, K   int
	// Picture is a path under the root, or "" for the icon.
	Picture string
	// OffersSeat is set if opening the link may start a game, so that a page teaches the variant first.
	OffersSeat bool
}

// The locales are those of assets/lib/locale.js.
var (
	locales   = []struct{ tag, file string }{{"en", "locales/en.js"}, {"zh-CN", "locales/zh.js"}}
	languages = language.NewMatcher([]language.Tag{language.English, language.Chinese, language.TraditionalChinese})

	message = regexp.MustCompile(`(?m)^  "([\w.]+)":\s+"([^"]*)",$`)
)

// messagesIn reads a locale's script, so that the words for a variant stand in one place.
func messagesIn(script []byte) map[string]string {
	messages := map[string]string{}
	for _, match := range message.FindAllSubmatch(script, -1) {
		messages[string(match[1])] = string(match[2])
	}
	return messages
}

type words struct{ Language, Title, Description string }

func (s *Site) messagesFor(wanted string) (tag string, messages map[string]string) {
	_, best := language.MatchStrings(languages, wanted)
	locale := locales[min(best, len(locales)-1)]
	return locale.tag, s.messages[locale.file]
}

// Say returns a message about somebody, in the nearest language that the pages have.
func (s *Site) Say(language, key, name string) string {
	_, messages := s.messagesFor(language)
	return strings.ReplaceAll(messages[key], "{name}", name)
}

func (s *Site) wordsFor(r *http.Request, p Preview) words {
	tag, messages := s.messagesFor(r.Header.Get("Accept-Language"))
	if p.Title == "" {
		return words{tag, messages["app.name"] + " · tttd", messages["home.pitch"]}
	}
	fill := strings.NewReplacer(
		"{name}", p.Name, "{other}", p.Other, "{game}", messages["variant."+p.Variant],
		"{width}", strconv.Itoa(p.Width), "{height}", strconv.Itoa(p.Height), "{k}", strconv.Itoa(p.K),
	)
	return words{tag, fill.Replace(messages[p.Title]), fill.Replace(messages["rules."+p.Variant])}
}
