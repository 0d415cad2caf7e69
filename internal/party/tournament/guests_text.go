package tournament

import (
	"slices"
	"strconv"

	"tttd/internal/people/player"
	"tttd/protocol"
)

// While the host approves names, or allows only generated ones, nothing that a guest has typed is shown.
// A record keeps such text, and whoever shows a record takes it through [Records.asShown].

// An author is who has typed a text. The zero author is the tournament's organiser.
type author string

const writtenByHost, writtenByGuest author = "host", "guest"

var errHostsWordsOnly error = &protocol.Error{
	Code: protocol.CodeForbidden, Reason: "hosts_words_only", Message: "the host lets nobody else's words be shown",
}

func authorOf(c player.Caller) author {
	if c.Host {
		return writtenByHost
	}
	return writtenByGuest
}

// allowText refuses a text that would not be shown.
func (s *Records) allowText(c player.Caller) error {
	if s.people.HidesGuestsText() && !c.Host {
		return errHostsWordsOnly
	}
	return nil
}

// asShown returns a record without the text that may not be shown. It must not be saved.
func (s *Records) asShown(r *record) *record {
	if !s.people.HidesGuestsText() {
		return r
	}
	shown := *r
	shown.head = r.withoutGuestsText()
	return &shown
}

func (h head) withoutGuestsText() head {
	isGuests := func(by author) bool { return by == writtenByGuest || by == "" && !h.ByHost }
	if !h.ByHost {
		h.Settings.Name, h.Settings.Teams = "", slices.Clone(h.Settings.Teams)
		for team := range h.Settings.Teams {
			h.Settings.Teams[team] = strconv.Itoa(team + 1)
		}
	}
	if isGuests(h.AnnouncedBy) {
		h.Announcement = ""
	}
	h.Entrants, h.Removed = slices.Clone(h.Entrants), slices.Clone(h.Removed)
	for _, entrants := range [][]entrant{h.Entrants, h.Removed} {
		for i, e := range entrants {
			if isGuests(e.GivenBy) {
				entrants[i].GivenName = ""
			}
		}
	}
	return h
}
