package api

// These routes let a guest with a new phone say who they were, and the host confirm it.

import (
	"cmp"

	"tttd/internal/party/season"
	"tttd/internal/people/player"
	"tttd/protocol"
)

var errNoEveningOn = protocol.Errorf(protocol.CodeConflict, "the evening is over, so its host can confirm nobody")

// regularsAt returns the people whom a guest of the request's evening can claim to be. Only
// somebody who knows the code of the evening that is on may see them.
func (s *Server) regularsAt(r *request) (map[string]player.Person, error) {
	evening, err := s.Evenings.With(r.ctx, r.code)
	if err != nil {
		return nil, err
	}
	if !evening.IsOn() {
		return nil, errNoEveningOn
	}
	arena, err := s.Tournaments.Live(r.ctx, evening.Code)
	if err != nil {
		return nil, err
	}
	var tonight []string
	for _, guest := range arena.Standings {
		if guest.Bot == "" {
			tonight = append(tonight, guest.Player)
		}
	}
	regulars, err := s.Seasons.Regulars(r.ctx, tonight)
	delete(regulars, r.caller.ID)
	return regulars, err
}

func (s *Server) searchRegulars(r *request) (any, error) {
	typed, err := r.searchedName()
	if err != nil {
		return nil, err
	}
	regulars, err := s.regularsAt(r)
	if err != nil {
		return nil, err
	}
	answer := season.RegularList{Type: season.FrameRegulars}
	if answer.Regulars, err = s.Seasons.Search(r.ctx, regulars, typed); err != nil {
		return nil, err
	}
	// Two of tonight's guests may have one name, and know each other by the evening's numbers.
	tonight, err := s.Tournaments.EntrantNames(r.ctx, r.code)
	if err != nil {
		return nil, err
	}
	for i, who := range answer.Regulars {
		answer.Regulars[i].Name = cmp.Or(tonight[who.Player].Text, who.Name)
	}
	own, err := s.Seasons.VisitsOf(r.ctx, r.caller.ID)
	answer.IsRegular = own.Evenings > 0
	return answer, err
}

func (s *Server) claim(r *request, body struct {
	Player string `json:"player"`
}) (any, error) {
	regulars, err := s.regularsAt(r)
	if err != nil {
		return nil, err
	}
	if _, isRegular := regulars[body.Player]; !isRegular {
		return nil, protocol.Errorf(protocol.CodeNotFound, "that player has not been a guest here")
	}
	return nil, s.People.Claim(r.ctx, r.caller, body.Player)
}

func (s *Server) withdrawClaim(r *request) (any, error) {
	return nil, s.People.Store.DeleteClaim(r.ctx, r.caller.Device)
}

func (s *Server) confirmClaim(r *request) (any, error) {
	return nil, s.People.ConfirmClaim(r.ctx, r.idInPath("claim"))
}

func (s *Server) declineClaim(r *request) (any, error) {
	return nil, s.People.Store.DeclineClaim(r.ctx, r.idInPath("claim"))
}
