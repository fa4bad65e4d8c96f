# CPack runs this on the files that it is about to pack, where Debian's layout differs from the usual one.
set(share ${CPACK_TEMPORARY_DIRECTORY}/runtime/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(COPY_FILE ${share}/doc/limn/LICENSE ${share}/doc/limn/copyright)
execute_process(COMMAND gzip -9n ${share}/man/man1/limn.1 COMMAND_ERROR_IS_FATAL ANY)

set(doc ${CPACK_TEMPORARY_DIRECTORY}/development/usr/share/doc)
file(MAKE_DIRECTORY ${doc})
file(CREATE_LINK limn ${doc}/liblimn-dev SYMBOLIC)
