package contract

// A Route is one operation of the HTTP API.
type Route struct {
	// Pattern is as net/http has it, such as "GET /api/v1/rooms/{code}".
	Pattern string
	// Name is what a generated client calls it, so it never changes.
	Name    string
	Summary string
	Needs   Access
	Query   []string
	// Body is a value of the JSON's type, or nil.
	Body   any
	Status int
	// Answer is a value of the JSON's type, or a media type, or nil for no content.
	Answer any
}

// An Access says whose token a route needs.
type Access string

// The kinds of access.
const (
	Anyone    Access = ""
	Player    Access = "Needs a token."
	Organiser Access = "Needs the token of the tournament's organiser, or the host's."
	Host      Access = "Needs the host's token."
)
