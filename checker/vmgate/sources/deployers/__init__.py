"""Works out what Argo CD and Flux apply, and with which options."""
