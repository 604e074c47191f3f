"""One module for each command, each with a click command named `command`."""

# A command is imported only to run it, and returns its exit code, or None for 0. The help lists
# the commands in this order.
COMMANDS = {
    "init": "Write a starting config, pre-commit entry and CI job.",
    "check": "Check manifests as the Supervisor would.",
    "explain": "Tell what a rule finds and why, or what a field means.",
    "fix": "Mend what has one clear remedy, keeping comments and layout.",
    "upgrade": "Tell what a Supervisor upgrade changes for this repo.",
    "migrate": "Rewrite manifests in a newer API version, keeping comments and layout.",
    "plan": "Show what a change creates, changes, replaces and deletes.",
    "baseline": "Record today's findings, so that only new ones are reported.",
    "snapshot": "Save what a cluster has, through kubectl.",
    "rules": "List the rules.",
    "test": "Run the examples of rule files.",
    "schema": "Print or save JSON Schemas for editors.",
    "discovery": "Print the discovery document of the known CRDs.",
    "completion": "Print the script that completes commands in a shell.",
}
