"""What the packs for files other than Kubernetes manifests share."""
