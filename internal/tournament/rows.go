package tournament

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"time"

	"tttd/internal/store"
	"tttd/protocol"
)

// rowSince returns what must be written for a record that was cloned from another.
func (r *record) rowSince(before *record) store.TournamentRow {
	row := store.TournamentRow{Code: r.Code, Version: r.version, Status: r.Status, UpdatedMS: r.changedAt.UnixMilli()}
	if !reflect.DeepEqual(r.head, before.head) {
		row.Head = string(protocol.Encode(r.head))
	}
	for index, m := range r.Matches {
		if index < len(before.Matches) && m == before.Matches[index] {
			continue
		}
		changed := store.MatchRow{Number: index + 1, Record: string(protocol.Encode(m))}
		if m.RoomOpen {
			changed.OpenRoom = m.Room
		}
		row.Matches = append(row.Matches, changed)
	}
	return row
}

// with returns a later version of a record, from what has changed since.
func (r *record) with(row store.TournamentRow) (*record, error) {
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
		m := &match{}
		if err := json.Unmarshal([]byte(changed.Record), m); err != nil {
			return nil, fmt.Errorf("match %d: %w", changed.Number, err)
		}
		switch index := changed.Number - 1; {
		case index > len(next.Matches) || !next.canHave(m):
			return nil, fmt.Errorf("match %d does not fit the tournament", changed.Number)
		case index == len(next.Matches):
			next.Matches = append(next.Matches, m)
		default:
			next.Matches[index] = m
		}
	}
	return next, nil
}

func decodeHead(text string) (head, error) {
	var h head
	if err := json.Unmarshal([]byte(text), &h); err != nil {
		return head{}, err
	}
	if h.format() == nil || h.Settings.PauseMS == nil {
		return head{}, errors.New("its settings are incomplete")
	}
	return h, nil
}

func (h *head) canHave(m *match) bool {
	entered := func(number int) bool { return number >= 0 && number < len(h.Entrants) }
	return h.Status == store.TournamentDeleted || entered(m.Players[0]) && (m.isBye() || entered(m.Players[1]))
}
