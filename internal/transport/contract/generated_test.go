package contract_test

import (
	"flag"
	"os"
	"testing"

	"tttd/internal/bots/lesson"
	"tttd/internal/party/season"
	"tttd/internal/party/tournament"
	"tttd/internal/people/progress"
	"tttd/internal/transport/api"
	"tttd/internal/transport/contract"
	"tttd/internal/views/screen"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

var update = flag.Bool("update", false, "rewrite the generated files")

var screens = map[protocol.FrameType]any{
	screen.FrameHome: screen.HomeScreen{}, screen.FrameHost: screen.HostScreen{}, screen.FramePlace: screen.PlaceScreen{},
	screen.FrameTables: screen.TablesScreen{}, screen.FrameManage: screen.ManageScreen{}, screen.FrameWall: wall.Projection{},
	screen.FrameNext: screen.NextScreen{}, screen.FrameChanges: screen.ChangesScreen{}, screen.FrameFailure: screen.Failure{},
	screen.FrameMe: screen.MeScreen{}, lesson.Frame: lesson.Lesson{}, screen.FrameEvening: screen.EveningScreen{},
	screen.FrameRemote: screen.RemoteScreen{}, tournament.FrameKeepsake: tournament.Keepsake{},
	screen.FrameReach: screen.ReachScreen{}, screen.FrameInvite: screen.InviteScreen{},
	screen.FrameAudience: screen.AudienceScreen{}, screen.FrameReactions: screen.ReactionsScreen{}, season.FrameRegulars: season.RegularList{},
	progress.Frame: progress.Progress{},
}

func checkGenerated(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s is out of date; run make generate (%v)", path, err)
	}
}

func TestTheBrowsersTypesAreCurrent(t *testing.T) {
	checkGenerated(t, "../../../web/types/protocol.d.ts", contract.TypeScript(api.Routes(), screens))
}

func TestTheBrowsersVariantsAreCurrent(t *testing.T) {
	checkGenerated(t, "../../../web/assets/lib/variants.js", contract.VariantsModule())
}
