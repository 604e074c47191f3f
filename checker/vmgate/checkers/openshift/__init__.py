"""OpenShift: install-config.yaml, and clusters whose nodes are VM Operator VMs."""
