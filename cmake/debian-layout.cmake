# CPack runs this on the files that it is about to pack, where Debian's layout differs from the usual one.
set(share ${CPACK_TEMPORARY_DIRECTORY}/runtime/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(COPY_FILE ${share}/doc/limn/LICENSE ${share}/doc/limn/copyright)
execute_process(COMMAND gzip -9n ${share}/man/man1/limn.1 COMMAND_ERROR_IS_FATAL ANY)

# Debian 12's own C++ library is older than the compiler's, so the command brings that one. Programs that link limn
# do not look in this folder.
set(runtime ${CPACK_TEMPORARY_DIRECTORY}/runtime/usr/lib/limn/runtime)
file(MAKE_DIRECTORY ${runtime})
execute_process(COMMAND strip -o ${runtime}/libstdc++.so.6 ${CPACK_LIMN_RUNTIME} COMMAND_ERROR_IS_FATAL ANY)
file(APPEND ${share}/doc/limn/copyright
  "\n/usr/lib/limn/runtime/libstdc++.so.6 is part of GCC (https://gcc.gnu.org), under version 3 of the GNU General Public\n"
  "License with the GCC Runtime Library Exception; see /usr/share/common-licenses/GPL-3.\n")

set(doc ${CPACK_TEMPORARY_DIRECTORY}/development/usr/share/doc)
file(MAKE_DIRECTORY ${doc})
file(CREATE_LINK limn ${doc}/liblimn-dev SYMBOLIC)
