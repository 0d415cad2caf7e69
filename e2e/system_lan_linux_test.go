//go:build system

package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/dns/dnsmessage"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// A machine is a network namespace that the test has made.
type machine struct {
	harness.Server
	name string
}

func newMachine(t *testing.T, role string) machine {
	m := machine{harness.Server{TB: t}, fmt.Sprint("tttd-", os.Getpid(), "-", role)}
	if output, err := exec.Command(harness.FindProgram(t, "ip", "/usr/sbin/ip"), "netns", "add", m.name).CombinedOutput(); err != nil {
		t.Skipf("network namespaces need root: %s", output)
	}
	t.Cleanup(func() { exec.Command("ip", "netns", "delete", m.name).Run() })
	m.ip("link set lo up")
	return m
}

func (m machine) command(args ...string) *exec.Cmd {
	return exec.CommandContext(harness.Context(m), "ip", append([]string{"netns", "exec", m.name}, args...)...)
}

func (m machine) run(args ...string) string {
	m.Helper()
	output, err := m.command(args...).CombinedOutput()
	if err != nil {
		m.Fatalf("%v: %v: %s", args, err, output)
	}
	return string(output)
}

func (m machine) ip(commands ...string) {
	m.Helper()
	for _, command := range commands {
		m.run(append([]string{"ip"}, strings.Fields(command)...)...)
	}
}

func TestSystemAGuestFindsTheServerByItsQRCodeAndByMDNS(t *testing.T) {
	curl, socat := harness.FindProgram(t, "curl"), harness.FindProgram(t, "socat")
	laptop, phone := newMachine(t, "laptop"), newMachine(t, "phone")
	laptop.ip(
		"link add docker0 type veth peer name veth1", "addr add 172.17.0.1/16 dev docker0", "link set docker0 up", "link set veth1 up",
		"link add wlan0 type veth peer name wlan0 netns "+phone.name, "addr add 192.168.77.1/24 dev wlan0", "link set wlan0 up")
	phone.ip("addr add 192.168.77.2/24 dev wlan0", "link set wlan0 up", "route add 224.0.0.0/4 dev wlan0")
	laptop.Eventually("the link is up", func() bool { return strings.Contains(laptop.run("ip", "link", "show", "wlan0"), "state UP") })

	var output harness.SyncBuffer
	server := laptop.command(harness.Binary(), "--ephemeral", "--mdns")
	server.Stdout, server.Stderr = &output, &output
	laptop.OK(server.Start())
	t.Cleanup(func() {
		server.Process.Kill()
		server.Wait()
	})
	laptop.Eventually("it listens", func() bool { return strings.Contains(output.String(), "listening") })
	banner := output.String()

	const link = "http://192.168.77.1:8080/"
	harness.Matches(t, banner, `(?s)On your network +`+link+`.*172\.17\.0\.1`)
	harness.Equal(t, readQR(t, pictureOf(banner)), link)
	invite := harness.Decode[protocol.Invite](harness.Response{Body: laptop.run(curl, "-s", "--noproxy", "*", "-d", "{}", "http://localhost:8080/api/v1/rooms")})
	scanned := readQR(t, laptop.run(curl, "-s", "--noproxy", "*", "http://localhost:8080/api/v1/rooms/"+invite.Room+"/qr.png"))
	harness.Equal(t, scanned, link+"r/"+invite.Room)
	harness.Equal(t, invite.URL, scanned)
	harness.Contains(t, phone.run(curl, "-s", "--noproxy", "*", scanned), `data-page="room"`)

	ask := func(kind dnsmessage.Type) dnsmessage.Resource {
		question := dnsmessage.Message{Questions: []dnsmessage.Question{{Name: dnsmessage.MustNewName("tttd.local."), Type: kind, Class: dnsmessage.ClassINET}}}
		var reply dnsmessage.Message
		phone.Eventually("tttd.local answers", func() bool {
			asker := phone.command(socat, "-t", "0.5", "-", "UDP4-DATAGRAM:224.0.0.251:5353,bind=:5353,ip-add-membership=224.0.0.251:wlan0,ip-multicast-loop=0")
			asker.Stdin = bytes.NewReader(harness.Must(question.Pack()))
			return reply.Unpack(harness.Must(asker.Output())) == nil && len(reply.Answers) > 0
		})
		return reply.Answers[0]
	}
	harness.Equal(t, ask(dnsmessage.TypeA).Body.(*dnsmessage.AResource).A, [4]byte{192, 168, 77, 1})
	const nsec = 47
	harness.Equal(t, ask(dnsmessage.TypeAAAA).Header.Type, nsec)
}

// pictureOf draws the terminal's half blocks as a PNG.
func pictureOf(banner string) string {
	const scale = 6
	lines := regexp.MustCompile("231m(.*)\x1b").FindAllStringSubmatch(banner, -1)
	picture := image.NewGray(image.Rect(0, 0, len([]rune(lines[0][1]))*scale, 2*len(lines)*scale))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if block := []rune(lines[y/scale/2][1])[x/scale]; block != '█' && block != []rune("▀▄")[y/scale%2] {
				picture.Set(x, y, color.White)
			}
		}
	}
	var file bytes.Buffer
	png.Encode(&file, picture)
	return file.String()
}
