@"%~dp0start.cmd" bundle %*
