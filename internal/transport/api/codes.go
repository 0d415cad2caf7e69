package api

// The codes of rooms and tournaments are short, so guessing at them is rate-limited for each
// address. A whole school may share an address, so one guesser must not shut the others out of the
// codes that they already have.

import (
	"context"
	"net/netip"

	lru "github.com/hashicorp/golang-lru/v2"

	"tttd/internal/storage/store"
	"tttd/internal/transport/limit"
	"tttd/protocol"
	"tttd/room"
)

// These are the sizes of the caches of the codes of rooms and tournaments that each address has
// tried. Few unknown codes are kept, as asking for a kept one again is a free guess.
const knownCodesKept, unknownCodesKept = 50_000, 1000

type addressCode struct {
	address netip.Addr
	code    string
}

// triedCodes remembers which codes each address has found or been given (known), and which it has
// asked for in vain (unknown).
type triedCodes struct {
	known, unknown *lru.Cache[addressCode, struct{}]
}

func newTriedCodes() triedCodes {
	// These fail only for a size below 1.
	known, _ := lru.New[addressCode, struct{}](knownCodesKept)
	unknown, _ := lru.New[addressCode, struct{}](unknownCodesKept)
	return triedCodes{known, unknown}
}

// markKnown notes that the request's address has found or been given a code. The limit on guesses
// then never keeps that address from the code.
func (s *Server) markKnown(r *request, code string) {
	s.codes.known.Add(addressCode{r.address, code}, struct{}{})
}

func (s *Server) findRoom(r *request, typed string, find func(code string) error) error {
	return s.findByCode(r, typed, room.ErrNotFound, s.roomIsOpenTo, find)
}

func (s *Server) findTournament(r *request, typed string, find func(code string) error) error {
	return s.findByCode(r, typed, store.ErrNoTournament, s.tournamentIsOpenTo, find)
}

// tournamentInQuery returns the code in the query's "tournament", having checked that the
// tournament exists. It returns "" if the query names none.
func (s *Server) tournamentInQuery(r *request) (code string, err error) {
	if typed := r.query("tournament"); typed != "" {
		err = s.findTournament(r, typed, func(parsed string) error {
			code = parsed
			return s.Tournaments.Find(r.ctx, code)
		})
	}
	return code, err
}

// findByCode parses a typed code and calls find with it, under the limit on guesses. missing is the
// error for a code that does not exist, and the address is charged once for each such code.
//
// Past the limit, codes that exist are refused too, or guessing would go on unslowed. A code is
// still let through if the address knows it, or if isOpenTo says that it is no secret.
func (s *Server) findByCode(r *request, typed string, missing error, isOpenTo func(context.Context, addressCode) bool, find func(code string) error) error {
	code, ok := protocol.ParseShortCode(typed)
	if !ok {
		return missing
	}
	if s.Node.IsFromNode(r.Request) { // that node has applied the limit
		return find(code)
	}
	asked := addressCode{r.address, code}
	isExempt := s.codes.known.Contains(asked) || r.caller.Host
	if !isExempt {
		if refusal := s.addresses.Check(r.address, limit.UnknownCodes); refusal != nil && !isOpenTo(r.ctx, asked) {
			return refusal
		}
	}
	err := find(code)
	if err == nil {
		s.markKnown(r, code)
	} else if !isExempt && protocol.CodeOf(err) == protocol.CodeOf(missing) {
		if repeated, _ := s.codes.unknown.ContainsOrAdd(asked, struct{}{}); !repeated {
			s.addresses.Adjust(r.address, limit.UnknownCodes, -1)
		}
	}
	return err
}

// roomIsOpenTo reports whether a room's code is no secret from an address: the room is listed, or
// is a match of a tournament that is open to the address.
func (s *Server) roomIsOpenTo(ctx context.Context, asked addressCode) bool {
	record, err := s.Store.Room(ctx, asked.code)
	if err != nil {
		return false
	}
	return record.Options.Listed || record.PartOf != "" && s.tournamentIsOpenTo(ctx, addressCode{asked.address, record.PartOf})
}

// tournamentIsOpenTo reports whether a tournament's code is no secret from an address: the
// tournament is listed, or the address knows it or the tournament whose play-off it is.
func (s *Server) tournamentIsOpenTo(ctx context.Context, asked addressCode) bool {
	if s.codes.known.Contains(asked) {
		return true
	}
	t, err := s.Tournaments.Look(ctx, asked.code)
	return err == nil && (t.Listed || t.PlayOffOf != "" && s.codes.known.Contains(addressCode{asked.address, t.PlayOffOf}))
}
