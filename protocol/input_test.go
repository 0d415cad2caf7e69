package protocol_test

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/uuid"

	"tttd/protocol"
)

var typedCodes = map[string]string{
	"KX7QTM": "KX7QTM", "kx7qtm": "KX7QTM", "\tkx7 qtm\n": "KX7QTM", "KX7-QTM": "KX7QTM", "kx7–qtm": "KX7QTM",
	"ＫＸ７ＱＴＭ": "KX7QTM", "ｋｘ７ーｑｔｍ": "KX7QTM", "KX7\u00A0QTM\u200B": "KX7QTM", "2568BB": "ZSGBBB",
	"": "", "KX7QT": "", "KX7QTMM": "", "KXAQTM": "", "KX0QTM": "", "../../": "", "井字": "",
}

func TestParseCode(t *testing.T) {
	for typed, want := range typedCodes {
		if got, ok := protocol.ParseShortCode(typed); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, %v, want %q", typed, got, ok, want)
		}
	}
	for range 1000 {
		code := protocol.NewShortCode()
		if got, _ := protocol.ParseShortCode(code); got != code || strings.ContainsAny(code, "AEIOUY01L") {
			t.Fatalf("the new code %q reads as %q", code, got)
		}
	}
}

func FuzzParseShortCode(f *testing.F) {
	for typed := range typedCodes {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		code, ok := protocol.ParseShortCode(typed)
		if again, _ := protocol.ParseShortCode(code); again != code || ok != (utf8.RuneCountInString(code) == 6) {
			t.Errorf("%q gave %q, %v and then %q", typed, code, ok, again)
		}
	})
}

const family = "👨\u200D👩\u200D👧\u200D👦"

var typedNames = map[string]string{
	"  Ana \t María\n":                    "Ana María",
	"Jose\u0301":                          "José",
	"李小龙":                                 "李小龙",
	"محمد":                                "محمد",
	"علی\u200Cرضا":                        "علی\u200Cرضا",
	"Nguyễn":                              "Nguyễn",
	"❤️":                                  "❤️",
	"<b>x</b>":                            "<b>x</b>",
	"\u202Eevil\u2066\x00":                "evil",
	"x" + strings.Repeat("\u0336", 50):    "x\u0336\u0336\u0336\u0336",
	strings.Repeat(family, 24):            strings.Repeat(family, 24),
	strings.Repeat("字", 25):               "too_long",
	"a" + strings.Repeat("\u200D", 300):   "too_long",
	"":                                    "bad_name",
	" \u2800\u3164\u200B\u200D\uFE0F\r\n": "bad_name",
}

func TestCleanName(t *testing.T) {
	for typed, want := range typedNames {
		if got, err := protocol.CleanName(typed); got+string(protocol.CodeOf(err)) != want {
			t.Errorf("%q: got %q, %v, want %q", typed, got, err, want)
		}
	}
}

func TestCleanChat(t *testing.T) {
	for typed, want := range map[string]protocol.Code{strings.Repeat("🎉", 280): "", strings.Repeat("a", 281): "too_long", " ": "bad_frame"} {
		if _, err := protocol.CleanChat(typed); protocol.CodeOf(err) != want {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
}

func FuzzCleanName(f *testing.F) {
	for typed := range typedNames {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		name, err := protocol.CleanName(typed)
		if err != nil {
			return
		}
		if name == "" || !utf8.ValidString(name) || len(name) > 768 || strings.ContainsAny(name, "\n\r\x00\u202E\u2067") {
			t.Errorf("%q gave %q", typed, name)
		}
		if again, err := protocol.CleanName(name); again != name {
			t.Errorf("%q gave %q and then %q, %v", typed, name, again, err)
		}
		other := protocol.DistinctName(name, name)
		if _, err := protocol.CleanName(other); err != nil || other == name {
			t.Errorf("beside %q it is called %q: %v", name, other, err)
		}
	})
}

func TestDistinctName(t *testing.T) {
	for _, c := range [][3]string{
		{"Bo", "Ana", "Bo"},
		{"José", "Jose", "José"},
		{"Ana", "Ana", "Ana 2"},
		{"ANA", "Ana", "ANA 2"},
		{"вера", "ВЕРА", "вера 2"},
		{"Вера", "Bepa", "Вера 2"},
		{"lan", "Ian", "lan 2"},
		{"B0b", "Bob", "B0b 2"},
		{"Аnа", "Ana", "Аnа 2"},
		{"ΑΝΑ", "Ana", "ΑΝΑ 2"},
		{"Ａｎａ", "Ana", "Ａｎａ 2"},
		{"An\u200Da", "Ana", "An\u200Da 2"},
		{"BiII", "Bill", "BiII 2"},
		{strings.Repeat("字", 24), strings.Repeat("字", 24), strings.Repeat("字", 22) + " 2"},
	} {
		if got := protocol.DistinctName(c[0], c[1]); got != c[2] {
			t.Errorf("%q beside %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
	if got := protocol.DistinctName("Ana", "Ana", "Ana 2"); got != "Ana 3" {
		t.Errorf("got %q, want Ana 3", got)
	}
}

func TestRealFirstNamesAreNotTakenForEachOther(t *testing.T) {
	names := strings.Split("Ian,Lan,Ali,Alli,Ila,Lia,Isa,Ina,Lina,Li Na,Iva,Ilan,Lian,Lin,Lois,Eli,Elle,Elie,Ella,Elia,Alla,Alia,Aila,Lida,Ida,Leva,Ieva,"+
		"Lone,Ione,Lola,Iola,Lona,Iona,Lo,Io,Jo Ann,Joann,An,Ân,Ấn,Sıla,Sila,José,Jose,Zoë,Zoe,Anna,Анна,Алла,Инна,Ната,Hata,Нана,Hana,"+
		"Вова,Boba,Тома,Toma,Мака,Maka,Мика,Mika,Іван,Νίκη,Νικη,Άννα,Ηρώ,علي,على,علا,שרה,שירה,प्रिया,प्रिय,李雷,李蕾,さき,サキ,ざき,민준,민주,นก,หนก", ",")
	for i, name := range names {
		for _, other := range names[i+1:] {
			if got := protocol.DistinctName(name, other); got != name {
				t.Errorf("%q beside %q became %q", name, other, got)
			}
		}
	}
}

func TestPlayerID(t *testing.T) {
	id, err := protocol.PlayerID("0123456789abcdefghijkl")
	// Stored seats depend on this value never changing.
	const want = "4bb9ed5b-0062-87f7-b296-11291b4a7abc"
	if err != nil || uuid.Validate(id) != nil || id != want {
		t.Errorf("got %q, %v, want %s", id, err, want)
	}
	if other, err := protocol.PlayerID(protocol.NewToken()); err != nil || other == id {
		t.Errorf("got %q, %v, want another id", other, err)
	}
	for _, token := range []string{"", strings.Repeat("a", 21), strings.Repeat("a", 129), strings.Repeat("a", 22) + "\n", strings.Repeat("é", 22)} {
		if _, err := protocol.PlayerID(token); protocol.CodeOf(err) != protocol.CodeBadToken {
			t.Errorf("%q: got %v, want bad_token", token, err)
		}
	}
}

var (
	goodOptions = map[string]string{
		"":                       `{"variant":"classic","first":"O","opponent":"human"}`,
		"\uFEFF {}\r\n":          `{"variant":"classic","first":"O","opponent":"human"}`,
		"\xFF\xFE{\x00}\x00":     `{"variant":"classic","first":"O","opponent":"human"}`,
		`{"Variant":" Misère "}`: `{"variant":"misere","first":"O","opponent":"human"}`,
		`{"first":"x","k":null}`: `{"variant":"classic","first":"X","opponent":"human"}`,
		`{"opponent":"BOT"}`:     `{"variant":"classic","first":"O","opponent":"bot","level":"medium"}`,
		`{"variant":"custom","width":7,"height":3,"k":7}`: `{"variant":"custom","width":7,"height":3,"k":7,"first":"O","opponent":"human"}`,
	}
	// Each maps to the words that its message must contain.
	badOptions = map[string]string{
		`{"moves":[4],"rated":true}`:                      `"moves" has no place`,
		`{"opponent":"bot","moves":[4,4]}`:                "move 2, b2",
		`{"opponent":"bot","moves":"4,0"}`:                "a list",
		`{"opponent":"local","moves":[0,3,1,4,2]}`:        "a game to play",
		`{"flavour":"classic"}`:                           "flavour",
		`{"variant":"chess"}`:                             "variant",
		`{"variant":3}`:                                   "variant",
		`{"first":"Z"}`:                                   "first",
		`{"listed":"yes"}`:                                "listed",
		`{"level":"hard"}`:                                "level",
		`{"opponent":"bot","level":"god"}`:                "level",
		`{"opponent":"local","rated":true}`:               "rated",
		`{"width":5}`:                                     `"width" needs "variant":"custom"`,
		`{"variant":"custom"}`:                            `"width" must be from 3 to 20`,
		`{"clock":{"initial_ms":0}}`:                      "initial_ms",
		`{"clock":{"initial":5}}`:                         "initial",
		`{"clock":60}`:                                    "clock",
		`{"clock":{"initial_ms":1000,"increment_ms":-1}}`: "increment_ms",
		`{"variant":"custom","width":4,"height":4,"k":5}`: `"k"`,
		`variant=classic`:                                 "JSON",
		`[]`:                                              "JSON",
		`{} {}`:                                           "JSON",
	}
)

func TestParseOptions(t *testing.T) {
	for body, want := range goodOptions {
		if got, err := parseOptions([]byte(body)); err != nil || string(protocol.Encode(got)) != want {
			t.Errorf("%q: got %s, %v, want %s", body, protocol.Encode(got), err, want)
		}
	}
	for body, word := range badOptions {
		if _, err := parseOptions([]byte(body)); protocol.CodeOf(err) != protocol.CodeBadOptions || !strings.Contains(err.Error(), word) {
			t.Errorf("%q: got %v, want bad_options with %s", body, err, word)
		}
	}
}

func FuzzParseOptions(f *testing.F) {
	for _, bodies := range []map[string]string{goodOptions, badOptions} {
		for body := range bodies {
			f.Add([]byte(body))
		}
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		options, err := parseOptions(body)
		if err != nil {
			if protocol.CodeOf(err) != protocol.CodeBadOptions {
				t.Errorf("%q: got %v, want bad_options", body, err)
			}
			return
		}
		if again, err := parseOptions(protocol.Encode(options)); !reflect.DeepEqual(again, options) {
			t.Errorf("%q gave %+v and then %+v, %v", body, options, again, err)
		}
	})
}

func parseOptions(body []byte) (o protocol.Options, err error) {
	if err := protocol.DecodeBody(body, protocol.CodeBadOptions, &o); err != nil {
		return protocol.Options{}, err
	}
	return o.Normalize()
}
