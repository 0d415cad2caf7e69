package protocol

import (
	"encoding/json"
	"strconv"
)

// Encode returns what [Encode] would, without its reflection, which costs
// a server 8% more CPU a move. A test holds the two together.
func (s State) Encode() []byte {
	if s.hasTable() {
		return Encode(s) // such a room goes at the pace of people
	}
	b := make(jsonText, 0, 720+len(s.Board)+4*(len(s.Moves)+len(s.Legal)))
	b = b.text(`{"type":`, string(s.Type)).text(`,"room":`, s.Room).number(`,"seq":`, s.Seq).
		number(`,"game":`, int64(s.Game)).text(`,"game_id":`, s.GameID).text(`,"variant":`, string(s.Variant)).
		number(`,"width":`, int64(s.Width)).number(`,"height":`, int64(s.Height)).number(`,"k":`, int64(s.K)).
		mark(`,"first":`, s.First).cells(`,"moves":`, s.Moves).
		number(`,"ply":`, int64(s.Ply)).text(`,"board":`, s.Board).cell(`,"last":`, s.Last)
	if s.Fading != nil {
		b = b.cell(`,"fading":`, s.Fading)
	}
	if s.SmallBoards != "" {
		b = b.text(`,"small_boards":`, s.SmallBoards)
	}
	b = b.cells(`,"legal":`, s.Legal).text(`,"status":`, string(s.Status)).mark(`,"turn":`, s.Turn).result(`,"result":`, s.Result)
	if p := s.Previous; p == nil {
		b = b.raw(`,"previous":null`)
	} else {
		b = b.text(`,"previous":{"game_id":`, p.GameID).result(`,"result":`, p.Result).mark(`,"reset_by":`, p.ResetBy)
		if p.Changed {
			b = b.raw(`,"changed":true`)
		}
		b = b.raw(`}`)
	}
	if o := s.Offer; o == nil {
		b = b.raw(`,"offer":null`)
	} else {
		b = b.text(`,"offer":{"kind":`, string(o.Kind)).mark(`,"by":`, o.By)
		if o.Options != nil {
			b = append(b.raw(`,"options":`), Encode(o.Options)...)
		}
		b = b.raw(`}`)
	}
	if c := s.Clock; c == nil {
		b = b.raw(`,"clock":null`)
	} else {
		b = b.number(`,"clock":{"O":`, c.O).number(`,"X":`, c.X).mark(`,"running":`, c.Running).raw(`}`)
	}
	b = b.seat(`,"seats":{"O":`, s.Seats.O).seat(`,"X":`, s.Seats.X).
		score(`},"score":`, s.Score).number(`,"spectators":`, int64(s.Spectators))
	if s.Rated {
		b = b.raw(`,"rated":true`)
	}
	if s.Tournament != "" {
		b = b.text(`,"tournament":`, s.Tournament)
	}
	if s.Quick {
		b = b.raw(`,"quick":true`)
	}
	if s.StartPly != 0 {
		b = b.number(`,"start_ply":`, int64(s.StartPly))
	}
	if s.DueMS != 0 {
		b = b.number(`,"due_ms":`, s.DueMS)
	}
	return b.raw(`}`)
}

func (s State) hasTable() bool {
	return s.Rotation != "" || s.Queue != nil || s.Queued != nil || s.Run != nil || s.BestRun != nil
}

// Each method of jsonText appends a key as it is, and then a value.
type jsonText []byte

func (b jsonText) raw(key string) jsonText { return append(b, key...) }

func (b jsonText) number(key string, n int64) jsonText { return strconv.AppendInt(b.raw(key), n, 10) }

func (b jsonText) text(key, s string) jsonText {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			escaped, _ := json.Marshal(s) // it cannot fail on a string
			return append(b.raw(key), escaped...)
		}
	}
	return b.raw(key).raw(`"`).raw(s).raw(`"`)
}

func (b jsonText) mark(key string, m Mark) jsonText {
	if m == "" {
		return b.raw(key).raw(`null`)
	}
	return b.text(key, string(m))
}

func (b jsonText) cell(key string, cell *int) jsonText {
	if cell == nil {
		return b.raw(key).raw(`null`)
	}
	return b.number(key, int64(*cell))
}

func (b jsonText) cells(key string, cells []int) jsonText {
	if cells == nil {
		return b.raw(key).raw(`null`)
	}
	b, separator := b.raw(key).raw(`[`), ""
	for _, cell := range cells {
		b, separator = b.number(separator, int64(cell)), ","
	}
	return b.raw(`]`)
}

func (b jsonText) result(key string, r *Result) jsonText {
	b = b.raw(key)
	if r == nil {
		return b.raw(`null`)
	}
	b = b.mark(`{"winner":`, r.Winner).text(`,"reason":`, string(r.Reason)).cells(`,"line":`, r.Line)
	if r.Missed != "" {
		b = b.text(`,"missed":`, string(r.Missed))
	}
	return b.raw(`}`)
}

func (b jsonText) score(key string, s Score) jsonText {
	return b.raw(key).number(`{"O":`, int64(s.O)).number(`,"X":`, int64(s.X)).number(`,"draws":`, int64(s.Draws)).raw(`}`)
}

func (b jsonText) seat(key string, s *Seat) jsonText {
	b = b.raw(key)
	if s == nil {
		return b.raw(`null`)
	}
	b = b.text(`{"player":`, s.Player).text(`,"name":`, s.Name).raw(`,"online":`).raw(strconv.FormatBool(s.Online))
	if s.Away {
		b = b.raw(`,"away":true`)
	}
	if s.Bot != "" {
		b = b.text(`,"bot":`, string(s.Bot))
	}
	if s.Newcomer {
		b = b.raw(`,"newcomer":true`)
	}
	if s.Crowd {
		b = b.raw(`,"crowd":true`)
	}
	if s.Program {
		b = b.raw(`,"program":true`)
	}
	return b.raw(`}`)
}
