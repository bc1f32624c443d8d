@"%~dp0start.cmd" bench %*
