@"%~dp0start.cmd" show %*
