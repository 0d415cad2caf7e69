// Command openapi prints the document that a server serves at /api/v1/openapi.json, for make lint.
package main

import (
	"encoding/json"
	"log"
	"os"

	"tttd/internal/transport/api"
	"tttd/internal/transport/contract"
)

func main() {
	if err := json.NewEncoder(os.Stdout).Encode(contract.OpenAPI(api.Routes())); err != nil {
		log.Fatal(err)
	}
}
