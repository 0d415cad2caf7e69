package api

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"tttd/internal/party/tournament"
	"tttd/internal/storage/hub"
	"tttd/internal/transport/limit"
	"tttd/protocol"
)

// thenTournament wraps a handler that changes a tournament, so that the answer is the tournament
// after the change.
func (s *Server) thenTournament(change handler) handler {
	return func(r *request) (any, error) {
		if _, err := change(r); err != nil {
			return nil, err
		}
		t, err := s.Tournaments.Get(r.ctx, r.code)
		if err != nil {
			return nil, err
		}
		return s.Evenings.Annotate(r.ctx, t)
	}
}

// tournament answers with a tournament. Unless only the live matches are asked for, it streams the
// matches as it reads them, as a long arena has many megabytes of them.
func (s *Server) tournament(r *request) (any, error) {
	if r.URL.Query().Has("live") {
		t, err := s.Tournaments.Live(r.ctx, r.code)
		if err != nil {
			return nil, err
		}
		return s.Evenings.Annotate(r.ctx, t)
	}
	t, eachMatch, err := s.Tournaments.Whole(r.ctx, r.code)
	if err != nil {
		return nil, err
	}
	t, err = s.Evenings.Annotate(r.ctx, t)
	// Split the JSON at the empty list of matches. A name cannot match this text, as quotes inside
	// a string are escaped.
	before, after, _ := bytes.Cut(protocol.Encode(t), []byte(`"matches":[]`))
	return stream("application/json", func(w io.Writer) error {
		_, _ = fmt.Fprintf(w, `%s"matches":[`, before)
		separator := ""
		err := eachMatch(func(m protocol.Match) error {
			_, err := w.Write(append([]byte(separator), protocol.Encode(m)...))
			separator = ","
			return err
		})
		if err == nil {
			_, err = fmt.Fprintf(w, "]%s\n", after)
		}
		return err
	}), err
}

func (s *Server) inviteToTournament(r *request, code string) protocol.TournamentInvite {
	s.markKnown(r, code)
	return protocol.TournamentInvite{Tournament: code, URL: s.link(r, "t/"+code)}
}

func (s *Server) createTournament(r *request, options protocol.TournamentOptions) (any, error) {
	if game, err := options.Options.Normalize(); err == nil { // Organise reports bad options
		game.Opening = protocol.OpeningBalanced // any match between bots has such openings
		if err := s.prepareOpenings(r, game); err != nil {
			return nil, err
		}
	}
	code, err := s.Host.Organise(r.ctx, r.caller, options)
	return s.inviteToTournament(r, code), err
}

func (s *Server) listTournaments(r *request) (any, error) {
	hub.DependOn(r.ctx, hub.All(hub.TournamentListChanged, hub.HostSettingsChanged)...)
	status := cmp.Or(protocol.TournamentStatus(strings.ToLower(r.query("status"))), protocol.TournamentFinished)
	if status != protocol.TournamentOpen && status != protocol.TournamentRunning && status != protocol.TournamentFinished {
		return nil, protocol.Errorf(protocol.CodeBadRequest, `"status" must be finished, running or open`)
	}
	return s.Lobby.PageOfTournaments(r.ctx, status, r.codeAfter(), r.pageSize())
}

func (s *Server) deleteTournament(r *request) (any, error) {
	return nil, s.Tournaments.Delete(r.ctx, r.code, r.caller)
}

func (s *Server) enter(r *request, entry protocol.Entry) (_ any, err error) {
	entered := protocol.Identity{Player: r.caller.ID}
	if entry.TransferCode != "" {
		return entered, s.Tournaments.Transfer(r.ctx, r.code, r.caller, entry.TransferCode)
	}
	if r.caller.NamedByHost() || entry.Name == "" {
		entry.Name = r.caller.Own()
	}
	if entry.Name, err = protocol.CleanName(entry.Name); err != nil {
		return nil, err
	}
	return entered, s.Tournaments.Enter(r.ctx, r.code, r.caller, entry, func() error { return s.People.Keep(entered.Player, entry.Name) })
}

func (s *Server) enterBot(r *request, entry protocol.BotEntry) (any, error) {
	id, err := s.Tournaments.EnterBot(r.ctx, r.code, r.caller, entry.Level, s.botAllowance(r))
	return protocol.Identity{Player: id}, err
}

// botAllowance returns the function that charges the request's address for games between built-in
// bots.
func (s *Server) botAllowance(r *request) tournament.BotAllowance {
	return func(games int) error { return s.charge(r, limit.BotGames, games) }
}

func (s *Server) unbar(r *request) (any, error) {
	return nil, s.Tournaments.Unbar(r.ctx, r.code, r.caller, r.player)
}

func (s *Server) withdraw(r *request) (any, error) {
	return nil, s.Tournaments.Withdraw(r.ctx, r.code, r.caller, r.player)
}

func (s *Server) rest(r *request, rest protocol.Rest) (any, error) {
	return nil, s.Tournaments.Rest(r.ctx, r.code, r.caller, r.player, rest.Resting)
}

func (s *Server) candidates(r *request) (any, error) {
	return s.Tournaments.Candidates(r.ctx, r.code, r.caller)
}

// If a tournament is part of an evening, the routes below that move it on do so through the
// evening.

func (s *Server) playOff(r *request, wanted protocol.PlayOff) (any, error) {
	record, err := s.eveningOf(r)
	if err != nil {
		return nil, err
	}
	if record != nil {
		if wanted.Entrants != 0 || wanted.TieBreak != "" {
			return nil, protocol.Errorf(protocol.CodeBadOptions, `an evening's play-off takes only "players"`)
		}
		view, err := s.advanceEvening(r, *record, protocol.StepPlayOff, wanted.Players)
		return s.inviteToTournament(r, view.Record.PlayOff), err
	}
	code, err := s.Tournaments.PlayOff(r.ctx, r.code, r.caller, wanted, s.botAllowance(r))
	return s.inviteToTournament(r, code), err
}

func (s *Server) crowdGame(r *request) (any, error) {
	record, err := s.eveningOf(r)
	if err != nil {
		return nil, err
	}
	if record != nil {
		view, err := s.advanceEvening(r, *record, protocol.StepCrowd, nil)
		return s.invite(r, view.CrowdRoom), err
	}
	code, err := s.Tournaments.CrowdGame(r.ctx, r.code, r.caller)
	return s.invite(r, code), err
}

func (s *Server) renameEntrant(r *request, renaming protocol.Renaming) (any, error) {
	record, err := s.eveningOf(r)
	if err != nil {
		return nil, err
	}
	if record != nil {
		return nil, s.Evenings.Rename(r.ctx, *record, r.player, renaming.Name)
	}
	return nil, s.Tournaments.Rename(r.ctx, r.code, r.caller, r.player, renaming.Name)
}

func (s *Server) offerTransfer(r *request) (any, error) {
	code, err := s.Tournaments.OfferTransfer(r.ctx, r.code, r.caller, r.player)
	return protocol.Transfer{TransferCode: code}, err
}

func (s *Server) start(r *request) (any, error) {
	record, err := s.eveningOf(r)
	if err != nil {
		return nil, err
	}
	if record != nil {
		return s.advanceEvening(r, *record, protocol.StepArena, nil)
	}
	return nil, s.Tournaments.Start(r.ctx, r.code, r.caller, 0)
}

func (s *Server) pause(r *request) (any, error) {
	return nil, s.Tournaments.Pause(r.ctx, r.code, r.caller, true)
}

func (s *Server) resume(r *request) (any, error) {
	return nil, s.Tournaments.Pause(r.ctx, r.code, r.caller, false)
}

func (s *Server) settle(r *request, settlement protocol.Settlement) (any, error) {
	match, _ := strconv.Atoi(r.PathValue("match")) // there is no match 0
	return nil, s.Tournaments.Settle(r.ctx, r.code, r.caller, match, settlement.Winner)
}

func (s *Server) finish(r *request) (any, error) {
	return nil, s.Tournaments.Finish(r.ctx, r.code, r.caller)
}

func (s *Server) extend(r *request, extension protocol.Extension) (any, error) {
	return nil, s.Tournaments.Extend(r.ctx, r.code, r.caller, extension)
}

func (s *Server) announce(r *request, line protocol.Announcement) (any, error) {
	record, err := s.eveningOf(r)
	if err != nil {
		return nil, err
	}
	if record != nil {
		return nil, s.Evenings.Announce(r.ctx, r.code, line)
	}
	return nil, s.Tournaments.Announce(r.ctx, r.code, r.caller, line)
}

func (s *Server) moveToTeam(r *request, choice protocol.TeamChoice) (any, error) {
	return nil, s.Tournaments.MoveToTeam(r.ctx, r.code, r.caller, r.player, choice.Team)
}
