package push

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"tttd/internal/testkit/testbed"
)

func TestOnlyPublicAddressesMayBeCalled(t *testing.T) {
	for want, addresses := range map[bool]string{
		true:  "8.8.8.8 2606:4700::1111 ::ffff:8.8.8.8",
		false: "127.0.0.1 ::1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.9 100.64.0.1 ::ffff:10.0.0.1 fd00::1 fe80::1%eth0 64:ff9b::a00:1 224.0.0.1",
	} {
		for address := range strings.FieldsSeq(addresses) {
			testbed.Equal(t, address, mayDial(netip.MustParseAddr(address), nil), want)
		}
	}
}

func TestTheClientChecksAsItConnectsAndFollowsNoRedirect(t *testing.T) {
	calls := 0
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls++
		http.Redirect(w, r, "/again", http.StatusTemporaryRedirect)
	}))
	defer service.Close()
	if _, err := NewClient(nil).Get(strings.Replace(service.URL, "127.0.0.1", "localhost", 1)); err == nil || calls > 0 {
		t.Errorf("got %v after %d calls, want a refusal before any", err, calls)
	}
	testbed.Must(NewClient(prefixes("127.0.0.1/32")).Get(service.URL)).Body.Close()
	testbed.Equal(t, "the calls", calls, 1)
}
