package api

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"tttd/internal/hub"
	"tttd/internal/player"
	"tttd/internal/tournament"
	"tttd/protocol"
)

// showing wraps a handler that needs the whole tournament.
func (s *Server) showing(show func(http.ResponseWriter, *http.Request, protocol.Tournament) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		return s.withTournament(r, func(code string) error {
			t, err := s.Tournaments.Get(r.Context(), code)
			if err != nil {
				return err
			}
			return show(w, r, t)
		})
	}
}

// A tournamentRequest is a request, with a token, about one tournament.
type tournamentRequest struct {
	w http.ResponseWriter
	*http.Request
	code   string
	caller player.Caller
}

// changing wraps a handler that acts on a tournament. If it returns no answer of its own, the answer is the tournament.
func (s *Server) changing(change func(tournamentRequest) (answer any, err error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		return s.withTournament(r, func(code string) error {
			answer, err := change(tournamentRequest{w, r, code, callerOf(r)})
			if answer == nil && err == nil {
				answer, err = s.Tournaments.Get(r.Context(), code)
			}
			return writeResult(w, answer, err)
		})
	}
}

func (s *Server) createTournament(w http.ResponseWriter, r *http.Request) error {
	options, err := readJSON[protocol.TournamentOptions](w, r, protocol.CodeBadOptions)
	if err == nil {
		err = s.charge(r, newTournaments, 1)
	}
	if err != nil {
		return err
	}
	code, err := s.Host.Organise(r.Context(), callerOf(r), options)
	if err != nil {
		return err
	}
	s.reveal(r, code)
	return writeJSON(w, http.StatusCreated, protocol.TournamentInvite{Tournament: code, URL: s.link(r, "t/"+code)})
}

func (s *Server) listTournaments(w http.ResponseWriter, r *http.Request) error {
	hub.DependOn(r.Context(), hub.Pattern{Kind: hub.TournamentListChanged})
	hub.DependOn(r.Context(), hub.Pattern{Kind: hub.HostDecided})
	size, err := pageSize(r)
	if err != nil {
		return err
	}
	after, err := codeAfter(r)
	if err != nil {
		return err
	}
	status := cmp.Or(protocol.TournamentStatus(strings.ToLower(r.URL.Query().Get("status"))), protocol.TournamentFinished)
	if status != protocol.TournamentOpen && status != protocol.TournamentRunning && status != protocol.TournamentFinished {
		return protocol.Errorf(protocol.CodeBadRequest, `"status" must be finished, running or open`)
	}
	page, err := s.Lobby.PageOfTournaments(r.Context(), status, after, size)
	return writeResult(w, page, err)
}

func (s *Server) tournament(w http.ResponseWriter, _ *http.Request, t protocol.Tournament) error {
	return writeJSON(w, http.StatusOK, t)
}

func (s *Server) deleteTournament(w http.ResponseWriter, r *http.Request) error {
	return s.withTournament(r, func(code string) error { return writeDone(w, s.Tournaments.Delete(r.Context(), code, callerOf(r))) })
}

func (s *Server) enter(r tournamentRequest) (any, error) {
	entry, err := readJSON[protocol.Entry](r.w, r.Request, protocol.CodeBadRequest)
	if err == nil {
		err = s.charge(r.Request, newcomers, 1)
	}
	if err != nil {
		return nil, err
	}
	ctx, entered := r.Context(), protocol.Identity{Player: r.caller.ID}
	if entry.TransferCode != "" {
		return entered, s.Tournaments.Transfer(ctx, r.code, r.caller, entry.TransferCode)
	}

	if r.caller.NamedByHost() || entry.Name == "" {
		entry.Name = r.caller.Own()
	}
	if entry.Name, err = protocol.CleanName(entry.Name); err != nil {
		return nil, err
	}
	return entered, s.Tournaments.Enter(ctx, r.code, r.caller, entry, func() error { return s.People.Keep(entered.Player, entry.Name) })
}

func (s *Server) enterBot(r tournamentRequest) (any, error) {
	entry, err := readJSON[protocol.BotEntry](r.w, r.Request, protocol.CodeBadOptions)
	if err != nil {
		return nil, err
	}
	id, err := s.Tournaments.EnterBot(r.Context(), r.code, r.caller, entry.Level, s.botAllowance(r))
	return protocol.Identity{Player: id}, err
}

func (s *Server) botAllowance(r tournamentRequest) tournament.BotAllowance {
	return func(games int) error { return s.charge(r.Request, botGames, games) }
}

func (s *Server) unbar(r tournamentRequest) (any, error) {
	id, err := pathID(r.Request, "player")
	if err != nil {
		return nil, err
	}
	who, err := s.People.Find(r.Context(), id)
	if err != nil {
		return nil, err
	}
	return nil, s.Tournaments.Unbar(r.Context(), r.code, r.caller, who)
}

func (s *Server) withdraw(r tournamentRequest) (any, error) {
	return nil, s.Tournaments.Withdraw(r.Context(), r.code, r.caller, r.PathValue("player"))
}

func (s *Server) rest(r tournamentRequest) (any, error) {
	rest, err := readJSON[protocol.Rest](r.w, r.Request, protocol.CodeBadRequest)
	if err != nil {
		return nil, err
	}
	return nil, s.Tournaments.Rest(r.Context(), r.code, r.caller, r.PathValue("player"), rest.Resting)
}

func (s *Server) candidates(r tournamentRequest) (any, error) {
	return s.Tournaments.Candidates(r.Context(), r.code, r.caller)
}

func (s *Server) playOff(r tournamentRequest) (any, error) {
	wanted, err := readJSON[protocol.PlayOff](r.w, r.Request, protocol.CodeBadOptions)
	if err == nil {
		err = s.charge(r.Request, newTournaments, 1)
	}
	if err != nil {
		return nil, err
	}
	code, err := s.Tournaments.PlayOff(r.Context(), r.code, r.caller, wanted, s.botAllowance(r))
	return protocol.TournamentInvite{Tournament: code, URL: s.link(r.Request, "t/"+code)}, err
}

func (s *Server) crowdGame(r tournamentRequest) (any, error) {
	code, err := s.Tournaments.CrowdGame(r.Context(), r.code, r.caller)
	return protocol.Invite{Room: code, URL: s.link(r.Request, "r/"+code)}, err
}

func (s *Server) renameEntrant(r tournamentRequest) (any, error) {
	renaming, err := readJSON[protocol.Renaming](r.w, r.Request, protocol.CodeBadRequest)
	if err != nil {
		return nil, err
	}
	if s.People.GeneratedNames() && !r.caller.Host {
		return nil, player.ErrNamedByHost
	}
	return nil, s.Tournaments.Rename(r.Context(), r.code, r.caller, r.PathValue("player"), renaming.Name)
}

func (s *Server) offerTransfer(r tournamentRequest) (any, error) {
	code, err := s.Tournaments.OfferTransfer(r.Context(), r.code, r.caller, r.PathValue("player"))
	return protocol.Transfer{TransferCode: code}, err
}

func (s *Server) start(r tournamentRequest) (any, error) {
	return nil, s.Tournaments.Start(r.Context(), r.code, r.caller)
}

func (s *Server) pause(r tournamentRequest) (any, error) {
	return nil, s.Tournaments.Pause(r.Context(), r.code, r.caller, true)
}

func (s *Server) resume(r tournamentRequest) (any, error) {
	return nil, s.Tournaments.Pause(r.Context(), r.code, r.caller, false)
}

func (s *Server) settle(r tournamentRequest) (any, error) {
	settlement, err := readJSON[protocol.Settlement](r.w, r.Request, protocol.CodeBadRequest)
	if err != nil {
		return nil, err
	}
	match, _ := strconv.Atoi(r.PathValue("match")) // there is no match 0
	return nil, s.Tournaments.Settle(r.Context(), r.code, r.caller, match, settlement.Winner)
}
