// Package evening runs the host's programme for a party: people gather and learn a game, play an
// arena and a play-off, see the podium, and all play the champion. The two tournaments and the room
// of that last game are the evening's parts.
//
// An evening is one [Record]. [Service.Take] checks a step against a [View], stores the step in the
// record by compare-and-swap, and only then carries it out, by making the parts that the record
// names. So a refused step changes nothing, and a step that a crash cuts short is finished by
// [Service.Follow]. The tournaments do not know that they belong to an evening.
package evening

import (
	"encoding/json"
	"errors"
	"slices"

	"tttd/internal/storage/store"
	"tttd/protocol"
)

// steps has every step of an evening, in order. The host may skip steps, but cannot go back.
var steps = []protocol.Step{
	protocol.StepGather, protocol.StepLearn, protocol.StepWarmUp, protocol.StepArena,
	protocol.StepPlayOff, protocol.StepPodium, protocol.StepCrowd, protocol.StepOver,
}

// A Record is what is stored about an evening. Only a [Service] saves it, and a [View] adds the
// state of its arena, play-off and game against the champion. Its JSON is the storage format.
type Record struct {
	// Code is the code of both the evening and its arena. Settings are the arena's.
	Code     string                     `json:"code"`
	Settings protocol.TournamentOptions `json:"settings"`
	// Steps has the steps that were taken, the present step last.
	Steps []protocol.Step `json:"steps"`
	// BeganMS and StepMS are the Unix times of the first step and of the present step.
	BeganMS int64 `json:"began_ms"`
	StepMS  int64 `json:"step_ms"`
	// PlayOff and CrowdRoom are the codes of the play-off and of the game against the champion.
	// Each is chosen when the evening moves to that step, before the tournament or room exists.
	PlayOff   string `json:"play_off,omitempty"`
	CrowdRoom string `json:"crowd_room,omitempty"`
	// Seeds has the ids of the play-off's players, until the play-off has been made.
	Seeds        []string `json:"seeds,omitempty"`
	Announcement string   `json:"announcement,omitempty"`
	// Vacated has the places of the podium, from 0, whose holders had been removed when the podium
	// became final.
	Vacated []int `json:"vacated,omitempty"`
	// Season is the number of the season that was on when the evening got its results. It is 0
	// until then, and for an evening from before seasons, which counts in the first. OffSeason is
	// set if the host has left the evening out.
	Season    int  `json:"season,omitempty"`
	OffSeason bool `json:"off_season,omitempty"`
	// AwardsShown is how many awards the wall gives before it reveals the podium.
	AwardsShown int `json:"awards_shown,omitempty"`
	// IsRehearsal is set if the evening is to be deleted when it ends. SuppliedGuests is how many
	// made-up guests the server itself plays at it.
	IsRehearsal    bool `json:"is_rehearsal,omitempty"`
	SuppliedGuests int  `json:"supplied_guests,omitempty"`
	// IsPending is set from when a step is stored until the step has been carried out.
	IsPending bool `json:"is_pending,omitempty"`

	version int64
}

// Step returns the stage that the evening is at, such as the warm-up or the play-off.
func (r Record) Step() protocol.Step { return r.Steps[len(r.Steps)-1] }

// IsOn reports whether the evening has not yet ended. At most one evening is on at a time.
func (r Record) IsOn() bool { return r.Step() != protocol.StepOver }

// HasReached reports whether the evening is at a step, or beyond it.
func (r Record) HasReached(step protocol.Step) bool { return !isBefore(r.Step(), step) }

func isBefore(a, b protocol.Step) bool { return slices.Index(steps, a) < slices.Index(steps, b) }

// hasTaken reports whether a request asks for a step that has already been taken, and so is a
// repeat.
func (r Record) hasTaken(request protocol.StepRequest) bool {
	index := slices.Index(r.Steps, request.To)
	return r.Step() == request.To && isBefore(request.From, request.To) || index > 0 && r.Steps[index-1] == request.From
}

// nextRow returns the row that stores the record as its next version.
func (r Record) nextRow() store.EveningRow {
	return store.EveningRow{
		Code: r.Code, Version: r.version + 1, Record: string(protocol.Encode(r)),
		PlayOff: r.PlayOff, CrowdRoom: r.CrowdRoom, BeganMS: r.BeganMS, IsOn: r.IsOn(), IsPending: r.IsPending,
	}
}

// ErrNotFound says that there is no such evening.
var ErrNotFound = protocol.Errorf(protocol.CodeNotFound, "there is no evening with this code")

// decode returns the record in a row. It fails with [ErrNotFound] for the zero row, which the store
// gives when it finds nothing.
func decode(row store.EveningRow) (Record, error) {
	if row.Code == "" {
		return Record{}, ErrNotFound
	}
	r := Record{version: row.Version}
	if err := json.Unmarshal([]byte(row.Record), &r); err != nil {
		return Record{}, err
	}
	if len(r.Steps) == 0 || !slices.Contains(steps, r.Step()) {
		return Record{}, errors.New("it has no step")
	}
	if r.Settings.PauseMS == nil {
		return Record{}, errors.New("its settings are incomplete")
	}
	return r, nil
}

// CheckRow returns an error if a stored evening cannot be read.
func CheckRow(row store.EveningRow) error {
	_, err := decode(row)
	return err
}
