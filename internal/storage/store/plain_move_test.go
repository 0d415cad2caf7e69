package store

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"tttd/protocol"
	"tttd/room"
)

// meddler is a mode that changes something else with each move.
type meddler struct {
	room.Plain
	meddle func(*room.Draft)
}

func (m meddler) Decide(d *room.Draft, from *room.Session, c protocol.Command) error {
	err := d.Decide(from, c)
	if c.Type == protocol.CommandMove && len(d.Game.Moves) == 3 {
		m.meddle(d)
	}
	return err
}

func TestWhateverAModeChangesWithAMoveIsStored(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		for name, meddle := range map[string]func(*room.Draft){
			"nothing":      func(*room.Draft) {},
			"its state":    func(d *room.Draft) { d.SetModeState("three moves") },
			"an option":    func(d *room.Draft) { d.Options.Listed = true },
			"an offer":     func(d *room.Draft) { d.Offer = &protocol.Offer{Kind: protocol.OfferDraw, By: protocol.O} },
			"the result":   func(d *room.Draft) { d.Finish(protocol.O, protocol.ReasonSettled) },
			"another move": func(d *room.Draft) { d.Play(protocol.X, 8) },
		} {
			var live *room.Room
			f.rooms = room.NewRegistry(room.Config{Store: f.Store, NewMode: func(_ string, r *room.Room) room.Mode {
				live = r
				return meddler{meddle: meddle}
			}})
			code := f.create(protocol.Options{})
			f.play(code, 0, 1, 2)
			f.rooms.Close()
			if stored, acked := protocol.Encode(must(f.Room(f.Context(), code))), protocol.Encode(live.Record()); !bytes.Equal(stored, acked) {
				f.Errorf("a mode that changes %s: stored\n%s, but acked\n%s", name, stored, acked)
			}
		}
	})
}

func TestAPlainMoveWritesOnlyTheMoves(t *testing.T) {
	onEveryBackend(t, func(f fixture) {
		for _, clock := range []*protocol.TimeControl{nil, {InitialMS: 600_000}} {
			code := f.create(protocol.Options{Clock: clock})
			record := func() string {
				return must(first(read(f.Context(), f.database, scanValue[string], `SELECT record FROM rooms WHERE code = $1`, code)))
			}
			f.play(code, 0)
			before := record()
			if f.play(code, 1, 2); record() != before {
				f.Errorf("with the clock %v, the whole record was written again", clock)
			}
		}
	})
}

func TestAChangeToAnyOtherFieldIsNoPlainMove(t *testing.T) {
	partOfAMove := []string{".Seq", ".CountdownMS", ".Game.Moves", ".Game.TurnsMS", ".Game.LeftMS", ".Game.MovedS"}
	change := room.Change{Record: room.Record{Game: room.GameRecord{Moves: []int{4}}}}
	if !isPlainMove(&change) {
		t.Fatal("a move alone is not taken for a plain move")
	}

	var tryEach func(path string, value reflect.Value)
	tryEach = func(path string, value reflect.Value) {
		if slices.Contains(partOfAMove, path) {
			return
		}
		switch value.Kind() {
		case reflect.Struct:
			for i := range value.NumField() {
				tryEach(path+"."+value.Type().Field(i).Name, value.Field(i))
			}
			return
		case reflect.Bool:
			value.SetBool(true)
		case reflect.String:
			value.SetString("other")
		case reflect.Pointer:
			value.Set(reflect.New(value.Type().Elem()))
		case reflect.Slice:
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		default:
			value.SetInt(1)
		}
		if isPlainMove(&change) {
			t.Errorf("a change to Record%s would not be stored", path)
		}
		value.SetZero()
	}
	tryEach("", reflect.ValueOf(&change.Record).Elem())
}
