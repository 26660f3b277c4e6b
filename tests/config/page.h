/* Keeps a generated block of a manual page in step with the code. */
#ifndef TESTS_CONFIG_PAGE_H
#define TESTS_CONFIG_PAGE_H

/* The block lies between "<!-- table: NAME -->" and "<!-- end -->". If it is not `text`, the test
 * fails; but with INK_WRITE_DOCS set in the environment, the page is rewritten. */
void assert_page_block(const char *page, const char *name, const char *text);

#endif
