@"%~dp0start.cmd" check %*
