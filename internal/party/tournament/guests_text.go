package tournament

import (
	"slices"
	"strconv"

	"tttd/internal/people/player"
	"tttd/protocol"
)

// While the host approves names, or allows only generated names, nothing that a guest has typed is
// shown. A record keeps such text, so code that shows a record first passes it to
// [Records.asShown].

// An author says who typed a text: the host or a guest. The zero author stands for the tournament's
// organiser.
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

// allowText fails with forbidden if the caller is not the host, and the host's settings hide what
// guests type.
func (s *Records) allowText(c player.Caller) error {
	if s.people.HidesGuestsText() && !c.Host {
		return errHostsWordsOnly
	}
	return nil
}

// asShown returns a record without the text that guests have typed, if the host's settings hide
// such text. The result must not be saved.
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
