package contract

import (
	"net/http"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"tttd/protocol"
)

// A Route describes one operation of the HTTP API. Package api serves a route from the same value,
// so the documents cannot drift from the server.
type Route struct {
	// Pattern is the pattern for [http.ServeMux], such as "GET /api/v1/rooms/{code}".
	Pattern string
	// Name is the operationId. Generated clients name a method after it, so it must never change.
	Name    string
	Summary string
	Needs   Access
	// Query has the names of the query parameters.
	Query []string
	// Body is a value of the request body's type, or nil if there is no body.
	Body any
	// Status is the HTTP status on success.
	Status int
	// Answer is a value of the JSON answer's type, or a media type as a string, or nil for no
	// content.
	Answer any
}

// An Access says whose token a route needs. Its value is the sentence that the OpenAPI document
// shows.
type Access string

// The kinds of access that a route can need: whose token, if any, a request must carry.
const (
	Anyone    Access = ""
	Player    Access = "Needs a token."
	Organiser Access = "Needs the token of the tournament's organiser, or the host's."
	Host      Access = "Needs the host's token."
)

var pathParameter = regexp.MustCompile(`\{(\w+)\}`)

// OpenAPI returns the OpenAPI 3.1 document that describes the routes.
func OpenAPI(routes []Route) Object {
	defs := definitions{prefix: "#/components/schemas/", byName: Object{}}
	paths := map[string]Object{}
	for _, route := range routes {
		method, path, _ := strings.Cut(route.Pattern, " ")
		if paths[path] == nil {
			paths[path] = Object{}
		}
		paths[path][strings.ToLower(method)] = route.operation(defs)
	}
	return Object{
		"openapi": "3.1.0",
		"info":    Object{"title": "tttd", "version": "1", "description": "The frames of the websockets are in /api/v1/schema.json."},
		// relative to this document, so right under any path
		"servers": []any{Object{"url": "../.."}},
		"paths":   paths,
		"components": Object{
			"schemas":         defs.byName,
			"securitySchemes": Object{"token": Object{"type": "http", "scheme": "bearer"}},
		},
	}
}

func (r Route) operation(defs definitions) Object {
	parameters := []any{}
	for _, match := range pathParameter.FindAllStringSubmatch(r.Pattern, -1) {
		parameters = append(parameters, Object{"name": match[1], "in": "path", "required": true, "schema": Object{"type": "string"}})
	}
	for _, name := range r.Query {
		schema := Object{"type": "string"}
		if name == "limit" {
			schema = Object{"type": "integer", "minimum": 1, "maximum": 100, "default": 50}
		}
		parameters = append(parameters, Object{"name": name, "in": "query", "schema": schema})
	}
	responses := Object{
		strconv.Itoa(r.Status): message(defs, http.StatusText(r.Status), r.Answer),
		"4XX":                  message(defs, "A refusal: 400, 401, 403, 404, 409, 413 or 429", protocol.Error{}),
		"default":              message(defs, "The server's own trouble: 503", protocol.Error{}),
	}
	operation := Object{"operationId": r.Name, "summary": r.Summary, "security": []any{}, "parameters": parameters, "responses": responses}
	if r.Body != nil {
		operation["requestBody"] = message(defs, "It may be empty.", r.Body)
	}
	if r.Needs != Anyone {
		operation["description"], operation["security"] = r.Needs, []any{Object{"token": []any{}}}
	}
	return operation
}

// message returns an OpenAPI request body or response. Its content is as in [Route.Answer].
func message(defs definitions, description string, content any) Object {
	described := Object{"description": description}
	if mediaType, isMediaType := content.(string); isMediaType {
		described["content"] = Object{mediaType: Object{}}
	} else if content != nil {
		described["content"] = Object{"application/json": Object{"schema": defs.schemaOf(reflect.TypeOf(content))}}
	}
	return described
}
