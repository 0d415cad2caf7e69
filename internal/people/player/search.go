package player

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/search"

	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/protocol/typing"
)

const maxSearchResults = 30

// keyboardVariants unifies characters that differ from one keyboard to another, and that Unicode's
// collation keeps apart.
var keyboardVariants = strings.NewReplacer("ı", "i", "’", "'", "ی", "ي", "ى", "ي", "ک", "ك")

// duplicateSuffix matches the number with which a room or a table shows a second Ana as "Ana 2".
var duplicateSuffix = regexp.MustCompile(` +\d{1,3} *$`)

func searchable(text string) string {
	return keyboardVariants.Replace(cases.Fold().String(typing.Plain(text)))
}

// NameMatcher returns a function that reports whether a name has the typed text in it, whatever its
// case and accents. With no text, every name does.
func NameMatcher(typed string) func(name string) bool {
	wanted := searchable(duplicateSuffix.ReplaceAllString(typed, ""))
	pattern := search.New(language.Und, search.Loose).CompileString(wanted)
	return func(name string) bool {
		start, _ := pattern.IndexString(searchable(name))
		return name != "" && (wanted == "" || start >= 0)
	}
}

// Search finds people by their id, or by a part of any of their names. With no text it finds the
// people who changed last.
func (people *People) Search(ctx context.Context, typed string) ([]protocol.KnownPlayer, error) {
	matches := NameMatcher(typed)
	rows, err := people.Store.FindPlayers(ctx, func(row store.Player) bool {
		who := people.knownPlayer(row)
		return row.ID == strings.TrimSpace(typed) || slices.ContainsFunc([]string{who.Name, who.GivenName, who.GeneratedName}, matches)
	}, maxSearchResults)
	found := make([]protocol.KnownPlayer, len(rows))
	for i, row := range rows {
		found[i] = people.knownPlayer(row)
	}
	return found, err
}

func (people *People) knownPlayer(row store.Player) protocol.KnownPlayer {
	who := protocol.KnownPlayer{Player: row.ID, Name: row.Name, GivenName: row.GivenName, Removed: row.Removed}
	if row.GivenName == "" && !row.Erased && (row.Name == "" || people.HidesGuestsText()) {
		who.GeneratedName = protocol.FriendlyName(row.ID)
	}
	return who
}

// Removed returns the players whom the host has removed, under the names that they had.
func (people *People) Removed(ctx context.Context) ([]protocol.Player, error) {
	rows, err := people.Store.RemovedPlayers(ctx)
	removed := make([]protocol.Player, len(rows))
	for i, row := range rows {
		removed[i] = protocol.Player{Player: row.ID, Name: cmp.Or(row.GivenName, row.Name)}
	}
	return removed, err
}
