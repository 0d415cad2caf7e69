package api

import (
	"context"

	"tttd/internal/views/call"
	"tttd/protocol"
)

// withAgenda wraps a handler that needs the caller's agenda: what waits for them, and their
// unfinished rooms. Reading the agenda queues with costly work only if the caller has a great many
// open rooms.
func (s *Server) withAgenda(answer func(*request, call.Agenda) (any, error)) handler {
	return func(r *request) (any, error) {
		var agenda call.Agenda
		read := func(ctx context.Context) (err error) {
			agenda, err = s.Calls.Of(ctx, r.caller.ID)
			return err
		}
		var err error
		if s.Calls.IsHeavy(r.ctx, r.caller.ID) {
			err = s.gate.Do(r.ctx, s.jobOf(r, "calls"), read)
		} else {
			err = read(r.ctx)
		}
		if err != nil {
			return nil, err
		}
		return answer(r, agenda)
	}
}

func myCalls(_ *request, agenda call.Agenda) (any, error) {
	return protocol.CallList{Calls: call.AsOfNow(agenda.Calls)}, nil
}

// roomsInSight lists the rooms that the caller is looking at on any tab or device. A page asks
// before it goes to a room, so as not to open the room twice.
func (s *Server) roomsInSight(r *request) (any, error) {
	return append([]string{}, s.People.Where(r.ctx, r.caller.ID).RoomsInSight...), nil
}
