int stride = 0;
