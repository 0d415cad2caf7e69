// Package evening runs the host's programme: people gather and learn a game, play an arena and a play-off, see the podium,
// and all play the champion.
//
// An evening is one [Record]. A step is checked against a [View], stored in that record by compare-and-swap, and only
// then carried out, by making the tournaments and the room that the record names. So a refused step changes nothing,
// and one that a crash cuts short is finished by [Service.Follow]. Its tournaments do not know that they belong to it.
package evening

import (
	"encoding/json"
	"errors"
	"slices"

	"tttd/internal/storage/store"
	"tttd/protocol"
)

// steps are in their order.
var steps = []protocol.Step{
	protocol.StepGather, protocol.StepLearn, protocol.StepWarmUp, protocol.StepArena,
	protocol.StepPlayOff, protocol.StepPodium, protocol.StepCrowd, protocol.StepOver,
}

// A Record is what is stored about an evening. Its JSON is the storage format.
type Record struct {
	// Code is that of its arena too, and Settings are the arena's.
	Code     string                     `json:"code"`
	Settings protocol.TournamentOptions `json:"settings"`
	// Steps has those that were taken, the present one last.
	Steps []protocol.Step `json:"steps"`
	// BeganMS and StepMS are the Unix times of its first step and of the present one.
	BeganMS int64 `json:"began_ms"`
	StepMS  int64 `json:"step_ms"`
	// PlayOff and CrowdRoom are the codes of its other parts. They are chosen with the step, before the parts exist.
	PlayOff   string `json:"play_off,omitempty"`
	CrowdRoom string `json:"crowd_room,omitempty"`
	// Seeds has the ids of the play-off's players, until that has been made.
	Seeds        []string `json:"seeds,omitempty"`
	Announcement string   `json:"announcement,omitempty"`
	// Vacated has the places of the podium, from 0, whose holders had been removed when it became final.
	Vacated []int `json:"vacated,omitempty"`
	// IsPending is set from a step until that has been carried out.
	IsPending bool `json:"is_pending,omitempty"`

	version int64
}

// Step returns the present one.
func (r Record) Step() protocol.Step { return r.Steps[len(r.Steps)-1] }

// IsOn is true from an evening's first step until its last. One evening at most is on.
func (r Record) IsOn() bool { return r.Step() != protocol.StepOver }

// HasReached reports whether the evening is at a step, or beyond it.
func (r Record) HasReached(step protocol.Step) bool { return !isBefore(r.Step(), step) }

func isBefore(a, b protocol.Step) bool { return slices.Index(steps, a) < slices.Index(steps, b) }

// hasTaken reports whether a request repeats one that has been granted.
func (r Record) hasTaken(request protocol.StepRequest) bool {
	index := slices.Index(r.Steps, request.To)
	return r.Step() == request.To && isBefore(request.From, request.To) || index > 0 && r.Steps[index-1] == request.From
}

// nextRow returns the record as its next version is stored.
func (r Record) nextRow() store.EveningRow {
	return store.EveningRow{
		Code: r.Code, Version: r.version + 1, Record: string(protocol.Encode(r)),
		PlayOff: r.PlayOff, CrowdRoom: r.CrowdRoom, BeganMS: r.BeganMS, IsOn: r.IsOn(), IsPending: r.IsPending,
	}
}

// ErrNotFound says that there is no such evening.
var ErrNotFound = protocol.Errorf(protocol.CodeNotFound, "there is no evening with this code")

// decode fails with [ErrNotFound] for the zero row.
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
	return r, nil
}

// CheckRow says why a stored evening cannot be read, if it cannot.
func CheckRow(row store.EveningRow) error {
	_, err := decode(row)
	return err
}
