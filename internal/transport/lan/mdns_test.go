package lan

import (
	"fmt"
	"net/netip"
	"testing"

	"golang.org/x/net/dns/dnsmessage"
)

func TestWhatIsAnsweredAndWhere(t *testing.T) {
	own := Address{IP: netip.MustParseAddr("192.168.7.1"), network: netip.MustParsePrefix("192.168.7.1/24")}
	const neighbour, in, a, aaaa = "192.168.7.2:5353", dnsmessage.ClassINET, dnsmessage.TypeA, dnsmessage.TypeAAAA
	for _, c := range []struct {
		from, name string
		kind       dnsmessage.Type
		class      dnsmessage.Class
		want       string
	}{
		{neighbour, "tttd.local.", a, in, "TypeA, then 47, with id 0, to 224.0.0.251:5353"},
		{neighbour, "TTTD.Local.", aaaa, in, "47, then TypeA, with id 0, to 224.0.0.251:5353"},
		{neighbour, "tttd.local.", a, in | classFlag, "TypeA, then 47, with id 0, to " + neighbour},
		{"192.168.7.2:40000", "tttd.local.", aaaa, in, "47, then TypeA, with id 9, to 192.168.7.2:40000"},
		{neighbour, "printer.local.", a, in, "silence"},
		{"203.0.113.5:40000", "tttd.local.", a, in, "silence"},
	} {
		query := dnsmessage.Message{
			Header:    dnsmessage.Header{ID: 9},
			Questions: []dnsmessage.Question{{Name: dnsmessage.MustNewName(c.name), Type: c.kind, Class: c.class}},
		}
		packet, err := query.Pack()
		if err != nil {
			t.Fatal(err)
		}
		got := "silence"
		reply, to := own.replyTo(packet, netip.MustParseAddrPort(c.from))
		if m := new(dnsmessage.Message); m.Unpack(reply) == nil {
			got = fmt.Sprintf("%v, then %v, with id %d, to %v", m.Answers[0].Header.Type, m.Additionals[0].Header.Type, m.ID, to)
		}
		if got != c.want {
			t.Errorf("%v of %s from %s: got %s, want %s", c.kind, c.name, c.from, got, c.want)
		}
	}
}
