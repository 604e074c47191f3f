"""The pack for Omni cluster templates."""
