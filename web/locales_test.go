package web

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"testing"
)

// placeholdersIn returns the placeholders of each of a locale's messages, by key.
func placeholdersIn(t *testing.T, file string) map[string][]string {
	t.Helper()
	var messages map[string]json.RawMessage
	if err := json.Unmarshal(Embedded().assets[file].body, &messages); err != nil {
		t.Fatal(err)
	}
	placeholder := regexp.MustCompile(`\{\w+\}`)
	found := map[string][]string{}
	for key, message := range messages {
		found[key] = placeholder.FindAllString(string(message), -1)
	}
	return found
}

func TestEachLanguageHasTheEnglishMessagesAndNeedsNoOtherValues(t *testing.T) {
	english := placeholdersIn(t, locales[0].file)
	for _, locale := range locales[1:] {
		translated := placeholdersIn(t, locale.file)
		for _, key := range slices.Sorted(maps.Keys(english)) {
			if _, ok := translated[key]; !ok {
				t.Errorf("%s lacks %s", locale.file, key)
			}
		}
		for key, placeholders := range translated {
			given, ok := english[key]
			if !ok {
				t.Errorf("%s has %s, which English lacks", locale.file, key)
			}
			for _, placeholder := range placeholders {
				if !slices.Contains(given, placeholder) {
					t.Errorf("%s has %s in %s, which English lacks", locale.file, placeholder, key)
				}
			}
		}
	}
}
