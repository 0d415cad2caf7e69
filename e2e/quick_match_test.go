package e2e

import (
	"fmt"
	"sync"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestQuickMatch(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo, cy, classic := s.NewClient("Ana"), s.NewClient("Bo"), s.NewClient("Cy"), protocol.Options{}
		code := s.QuickMatch(ana, classic)
		harness.Equal(s, s.QuickMatch(ana, classic), code)
		harness.NotEqual(s, s.QuickMatch(bo, protocol.Options{Variant: protocol.Gomoku}), code)

		s.Join(ana, code).Close()
		s.WaitForConnections(0)
		next := s.QuickMatch(bo, classic)
		harness.NotEqual(s, next, code)
		harness.Equal(s, s.QuickMatch(cy, classic), next)
		harness.Equal(s, s.QuickMatch(cy, classic), next)
		harness.Equal(s, s.QuickMatch(bo, classic), next)
		state := s.Wait(s.Join(bo, next), func(protocol.State) bool { return true })
		harness.Equal(s, fmt.Sprintf("%s, %s, rated: %v", state.Seats.O.Name, state.Status, state.Rated), "Bo, waiting, rated: true")
		harness.Equal(s, len(s.Join(ana, next).Welcome().Marks), 0)
		harness.Equal(s, s.Join(cy, next).State().Status, protocol.StatusPlaying)
	})
}

// matchForty has forty people ask at once, at any of the servers, and checks that they end up in
// twos.
func matchForty(servers ...harness.Server) {
	var mu sync.Mutex
	var asking sync.WaitGroup
	people := map[string]int{}
	for i := range 40 {
		asking.Go(func() {
			s := servers[i%len(servers)]
			code := s.QuickMatch(s.NewClient(""), protocol.Options{})
			mu.Lock()
			defer mu.Unlock()
			people[code]++
		})
	}
	asking.Wait()
	harness.Equal(servers[0], len(people), 20)
	for _, n := range people {
		harness.Equal(servers[0], n, 2)
	}
}

func TestFortyWhoAskAtOnceArePaired(t *testing.T) {
	harness.OnFakeTime(t, func(s harness.Server) { matchForty(s) })
}

func TestTwoWhoWaitInRoomsOfTheirOwnAreBroughtTogether(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		ana, bo, gomoku := d.NewClient("Ana"), d.Other.NewClient("Bo"), protocol.Options{Variant: protocol.Gomoku}
		hers := d.QuickMatch(ana, gomoku)
		d.Join(ana, hers).Close()
		d.Eventually("her seat is free", func() bool { return harness.Decode[protocol.State](d.Get("/api/v1/rooms/"+hers)).Seats.O == nil })
		his := d.Other.QuickMatch(bo, gomoku)
		harness.NotEqual(d, his, hers)
		waiting := d.Other.Join(bo, his)

		// She opens the address again, and nothing asks for a match.
		me := d.DialPersonal(ana)
		harness.Contains(d, string(protocol.Encode(d.Join(ana, hers).State())), `"quick":true`)
		harness.Follow(me, func(me *protocol.Me) bool { return me.Call != nil && me.Call.Room == his })
		d.Join(ana, his)
		harness.Equal(d, d.Wait(waiting, func(s protocol.State) bool { return s.Status == protocol.StatusPlaying }).Variant, protocol.Gomoku)
	})
}
