void put_text(char const *text);
