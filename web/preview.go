package web

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"golang.org/x/text/language"
)

// A Preview is what a link to a page shows in a messenger. The zero value describes the site.
type Preview struct {
	// Title is the key of a message in the locales. Name and Other are the names that fill its
	// {name} and {other}.
	Title, Name, Other string
	// Variant picks the text of the rules, which is the preview's description. Width, Height and K
	// fill its placeholders.
	Variant          string
	Width, Height, K int
	// Picture is the image's path under the server's root, or "" for the site's icon.
	Picture string
	// OffersSeat is set if opening the link may start a game. The page can then teach the variant
	// first.
	OffersSeat bool
}

// The pages' languages, which must match those in assets/lib/locale.js.
var (
	locales   = []struct{ tag, file string }{{"en", "locales/en.json"}, {"zh-CN", "locales/zh.json"}}
	languages = language.NewMatcher([]language.Tag{language.English, language.Chinese, language.TraditionalChinese})
)

// plainMessages returns a locale's messages by key, without those that have plural forms. The
// server and the pages thus share one copy of each text.
func plainMessages(locale []byte) (map[string]string, error) {
	var all map[string]any
	if err := json.Unmarshal(locale, &all); err != nil {
		return nil, err
	}
	plain := map[string]string{}
	for key, message := range all {
		if text, ok := message.(string); ok {
			plain[key] = text
		}
	}
	return plain, nil
}

// words are the texts in a page's HTML head, which a link's preview shows.
type words struct{ Language, Title, Description string }

// messagesFor returns the locale that best fits a language tag or an Accept-Language header.
func (s *Site) messagesFor(wanted string) (tag string, messages map[string]string) {
	_, best := language.MatchStrings(languages, wanted)
	locale := locales[min(best, len(locales)-1)]
	return locale.tag, s.messages[locale.file]
}

// Say returns the pages' message with the given key, with name in place of {name}. It uses
// whichever of the pages' languages best fits the given language.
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
