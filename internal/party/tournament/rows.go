package tournament

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"tttd/internal/storage/store"
	"tttd/protocol"
)

// rowSince returns the row that stores a record's changes since before, from which the record was
// cloned.
func (r *record) rowSince(before *record) store.TournamentRow {
	row := store.TournamentRow{Code: r.Code, Version: r.version, Status: r.Status, UpdatedMS: r.changedAt.UnixMilli(), Listed: r.isListed(), ByHost: r.ByHost}
	if !reflect.DeepEqual(r.head, before.head) {
		row.Head = string(protocol.Encode(r.head))
		r.noteChangedEntrants(&row, before)
	}
	for index, m := range r.Matches {
		if index < len(before.Matches) && m == before.Matches[index] {
			continue
		}
		changed := store.MatchRow{Number: r.numberAt(index), Record: string(protocol.Encode(m))}
		if m.RoomOpen {
			changed.OpenRoom = m.Room
		}
		if m.Room != "" && r.Status != store.TournamentDeleted {
			row.Concerned = append(row.Concerned, r.playerAt(m, 0).Player, r.playerAt(m, 1).Player)
		}
		row.Matches = append(row.Matches, changed)
	}
	return row
}

// noteChangedEntrants lists in a row the players who have entered, left or been renamed since
// before, and those to notify because their entry, the status or the announcement has changed.
func (r *record) noteChangedEntrants(row *store.TournamentRow, before *record) {
	was, now := before.everyoneInvolved(), r.everyoneInvolved()
	// A crash may have come before a draft's entries were written, so write them all again.
	if before.Status == store.TournamentDraft {
		clear(was)
	}
	for player, e := range now {
		earlier, named := was[player]
		if !named {
			row.Entered = append(row.Entered, player)
		}
		if e.GivenName != earlier.GivenName {
			row.Renamed = append(row.Renamed, player)
		}
		if e != earlier || r.Status != before.Status || r.Announcement != before.Announcement {
			row.Concerned = append(row.Concerned, player)
		}
	}
	for player := range was {
		if _, named := now[player]; !named {
			row.Left, row.Concerned = append(row.Left, player), append(row.Concerned, player)
		}
	}
}

// everyoneInvolved returns the organiser and the entrants, even removed entrants, by player id.
func (h *head) everyoneInvolved() map[string]entrant {
	named := make(map[string]entrant, len(h.Entrants)+1)
	if h.Organiser != "" {
		named[h.Organiser] = entrant{}
	}
	for _, e := range slices.Concat(h.Removed, h.Entrants) {
		named[e.Player] = e
	}
	return named
}

func (r *record) sameAs(before *record) bool {
	return reflect.DeepEqual(r.head, before.head) && slices.Equal(r.Matches, before.Matches)
}

// withChanges returns a later version of a record, given a row with what has changed since. It
// fails if the row is damaged.
func (r *record) withChanges(row store.TournamentRow) (*record, error) {
	next := r.clone()
	next.version, next.changedAt = row.Version, time.UnixMilli(row.UpdatedMS)
	if row.Head != "" {
		var err error
		next.head, err = decodeHead(row.Head)
		if err != nil {
			return nil, err
		}
	}
	for _, changed := range row.Matches {
		m, err := next.decodeMatch(changed)
		switch index, isHere := next.indexOf(changed.Number); {
		case err != nil:
			return nil, err
		// A dropped match was over, so it can only have been written again as it was.
		case !isHere:
		case index > len(next.Matches):
			return nil, fmt.Errorf("match %d does not follow another", changed.Number)
		case index == len(next.Matches):
			next.Matches = append(next.Matches, m)
		default:
			next.Matches[index] = m
		}
	}
	return next.summedUp(), nil
}

func (h *head) decodeMatch(row store.MatchRow) (*match, error) {
	m := &match{}
	if err := json.Unmarshal([]byte(row.Record), m); err != nil {
		return nil, fmt.Errorf("match %d: %w", row.Number, err)
	}
	if row.Number < 1 || !h.canHave(m) {
		return nil, fmt.Errorf("match %d does not fit the tournament", row.Number)
	}
	return m, nil
}

// CheckRow returns an error if a stored tournament cannot be read. The row must have the whole
// tournament, with all its matches, and not only what has changed.
func CheckRow(row store.TournamentRow) error {
	_, err := new(record).withChanges(row)
	return err
}

func decodeHead(text string) (head, error) {
	var h head
	if err := json.Unmarshal([]byte(text), &h); err != nil {
		return head{}, err
	}
	if h.schedule() == nil || h.Settings.PauseMS == nil {
		return head{}, errors.New("its settings are incomplete")
	}
	if slices.ContainsFunc(h.Entrants, func(e entrant) bool { return e.Team < 0 || e.Team >= max(1, len(h.Settings.Teams)) }) {
		return head{}, errors.New("an entrant is in none of its teams")
	}
	if h.VariantIndex < 0 || h.VariantIndex >= max(1, len(h.Settings.Variants)) {
		return head{}, errors.New("it is at none of its variants")
	}
	if h.Status == protocol.TournamentFinished && !h.hasWholeTable() {
		return head{}, errors.New("its table does not fit its entrants")
	}
	return h, nil
}

func (h *head) isUnknownEntrant(number int) bool { return number < 0 || number >= len(h.Entrants) }

func (h *head) hasWholeTable() bool {
	return h.Final != nil && len(h.Final.TeamPoints) == len(h.Settings.Teams) && !slices.ContainsFunc(h.Final.Podium, h.isUnknownEntrant) &&
		!slices.ContainsFunc(h.Final.Rows, func(row standing) bool { return h.isUnknownEntrant(row.Entrant) })
}

func (h *head) canHave(m *match) bool {
	return h.Status == store.TournamentDeleted || !h.isUnknownEntrant(m.Players[0]) && (m.isBye() || !h.isUnknownEntrant(m.Players[1]))
}
