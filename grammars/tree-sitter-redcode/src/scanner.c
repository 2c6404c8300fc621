// The tokens that need to look ahead: the text that pMARS never reads, and the end of the file.

#include "tree_sitter/parser.h"

#include <string.h>

// In the order of `externals` in grammar.js.
enum Token { PREAMBLE, ZERO_COUNT, SKIPPED_TEXT, TRAILER, END_OF_FILE, RECOVERING };

enum { LONGEST_WORD = 8 };

static void advance(TSLexer *lexer) { lexer->advance(lexer, false); }

static bool at_line_end(TSLexer *lexer) {
  return lexer->eof(lexer) || lexer->lookahead == '\n' || lexer->lookahead == '\r';
}

static void pass_blanks(TSLexer *lexer, bool leave_out) {
  for (;;) {
    int32_t c = lexer->lookahead;
    if (c != ' ' && c != '\t' && c != '\f' && c != '\v' && c != 0x1A && c != 0xA0 && c != 0xFEFF) return;
    lexer->advance(lexer, leave_out);
  }
}

static void pass_line(TSLexer *lexer) {
  while (!at_line_end(lexer)) advance(lexer);
  if (lexer->lookahead == '\r') advance(lexer);
  if (lexer->lookahead == '\n') advance(lexer);
}

// Reads a word and keeps its start, in lower case. Returns false if no word stands here.
static bool read_word(TSLexer *lexer, char word[LONGEST_WORD + 1]) {
  unsigned length = 0;
  for (;; advance(lexer)) {
    int32_t c = lexer->lookahead;
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    if (!(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') && c != '_') break;
    if (length < LONGEST_WORD) word[length++] = (char)c;
  }
  word[length] = '\0';
  return length > 0;
}

static bool read_marker(TSLexer *lexer) {
  char word[LONGEST_WORD + 1];
  pass_blanks(lexer, false);
  if (lexer->lookahead != ';') return false;
  advance(lexer);
  return read_word(lexer, word) && strcmp(word, "redcode") == 0;
}

// Everything above the first `;redcode` line, if there is one.
static bool scan_preamble(TSLexer *lexer) {
  if (read_marker(lexer)) return false;
  pass_line(lexer);
  lexer->mark_end(lexer);
  while (!lexer->eof(lexer)) {
    if (read_marker(lexer)) return true;
    pass_line(lexer);
    lexer->mark_end(lexer);
  }
  return false;
}

// The lines up to the ROF that closes this block. A FOR among a line's leading words nests.
static bool scan_skipped_text(TSLexer *lexer) {
  char word[LONGEST_WORD + 1];
  unsigned depth = 1;
  bool has_text = false;
  while (!lexer->eof(lexer)) {
    for (pass_blanks(lexer, false); read_word(lexer, word); pass_blanks(lexer, false)) {
      if (strcmp(word, "rof") == 0) {
        if (--depth == 0) return has_text;
        break;
      }
      if (strcmp(word, "for") == 0) {
        depth++;
        break;
      }
    }
    pass_line(lexer);
    lexer->mark_end(lexer);
    has_text = true;
  }
  return has_text;
}

static bool scan_zero_count(TSLexer *lexer) {
  while (lexer->lookahead == '0') advance(lexer);
  lexer->mark_end(lexer);
  pass_blanks(lexer, false);
  return at_line_end(lexer) || lexer->lookahead == ';';
}

bool tree_sitter_redcode_external_scanner_scan(void *state, TSLexer *lexer, const bool *valid) {
  (void)state;
  if (valid[RECOVERING]) return false;
  if (valid[PREAMBLE]) {
    lexer->result_symbol = PREAMBLE;
    return scan_preamble(lexer);
  }
  if (valid[SKIPPED_TEXT] && !lexer->eof(lexer)) {
    lexer->result_symbol = SKIPPED_TEXT;
    return scan_skipped_text(lexer);
  }
  if (valid[TRAILER] && !lexer->eof(lexer)) {
    while (!lexer->eof(lexer)) advance(lexer);
    lexer->result_symbol = TRAILER;
    return true;
  }
  pass_blanks(lexer, true);
  if (valid[ZERO_COUNT] && lexer->lookahead == '0') {
    lexer->result_symbol = ZERO_COUNT;
    return scan_zero_count(lexer);
  }
  lexer->result_symbol = END_OF_FILE;
  return valid[END_OF_FILE] && lexer->eof(lexer);
}

// The scanner keeps no state.
void *tree_sitter_redcode_external_scanner_create(void) { return NULL; }

void tree_sitter_redcode_external_scanner_destroy(void *state) { (void)state; }

unsigned tree_sitter_redcode_external_scanner_serialize(void *state, char *buffer) {
  (void)state, (void)buffer;
  return 0;
}

void tree_sitter_redcode_external_scanner_deserialize(void *state, const char *buffer, unsigned length) {
  (void)state, (void)buffer, (void)length;
}
