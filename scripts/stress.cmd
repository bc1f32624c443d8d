@"%~dp0start.cmd" stress %*
