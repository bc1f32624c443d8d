@"%~dp0start.cmd" new %*
