// Prints what Go's text/template makes of each template in templates.jsonl:
//
//	go run record.go < templates.jsonl
//
// The functions and the data are stand-ins with the types of VM Operator's v1alpha5. The VM has two
// interfaces, and the second has no address.
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"text/template"
)

type device struct {
	Gateway4, MacAddress string
	IPAddresses          []string
}

type ObjectMeta struct {
	Name, Namespace string
	Labels          map[string]string
}

type data struct {
	V1alpha5 struct {
		Net struct {
			Devices     []device
			Nameservers []string
		}
		VM struct {
			ObjectMeta
			Spec struct {
				ClassName string
				Network   struct{ HostName string }
			}
		}
	}
}

var devices = []device{{"10.0.0.1", "00-50", []string{"10.0.0.5/24"}}, {}}

func need(holds bool, result string) (string, error) {
	if !holds {
		return "", errors.New("bad argument")
	}
	return result, nil
}

func isCIDR(text string) bool {
	_, _, err := net.ParseCIDR(text)
	return err == nil
}

func isIP(text string) bool { return net.ParseIP(text) != nil }

var functions = template.FuncMap{
	"V1alpha5_FirstIP":           func() string { return devices[0].IPAddresses[0] },
	"V1alpha5_FirstNicMacAddr":   func() string { return devices[0].MacAddress },
	"V1alpha5_FirstIPFromNIC":    func(i int) string { return devices[i].IPAddresses[0] },
	"V1alpha5_IPsFromNIC":        func(i int) []string { return devices[i].IPAddresses },
	"V1alpha5_FormatNameservers": func(int, string) string { return "10.0.0.53" },
	"V1alpha5_SubnetMask":        func(s string) (string, error) { return need(isCIDR(s), "255.0.0.0") },
	"V1alpha5_IP":                func(s string) (string, error) { return need(isIP(s), s+"/8") },
	"V1alpha5_FormatIP": func(s, mask string) (string, error) {
		bare, _, _ := strings.Cut(s, "/")
		if isIP(mask) {
			mask = "/24"
		}
		return need(isIP(bare) && (mask == "" || mask[0] == '/' && isCIDR(bare+mask)), bare+mask)
	},
}

func main() {
	var root data
	root.V1alpha5.Net.Devices = devices
	root.V1alpha5.Net.Nameservers = []string{"10.0.0.53"}
	root.V1alpha5.VM.Name = "db"
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var entry [2]string
		if err := json.Unmarshal(lines.Bytes(), &entry); err != nil {
			panic(err)
		}
		entry[0] = "renders"
		if parsed, err := template.New("").Funcs(functions).Parse(entry[1]); err != nil {
			entry[0] = "does not parse"
		} else if parsed.Execute(io.Discard, &root) != nil {
			entry[0] = "does not run"
		}
		if err := out.Encode(entry); err != nil {
			panic(err)
		}
	}
}
