"""Works out what cloud-init makes of user data, without running or rendering any of it."""
