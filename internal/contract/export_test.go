package contract

var CheckGenerated = checkGenerated
