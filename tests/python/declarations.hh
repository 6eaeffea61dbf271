/* C++, for test_declarations.py: whether ctypes' idea of a type agrees with the headers'. */
#include "python/glue/callbacks.h"
#include "python/glue/collector.h"
#include "python/glue/files.h"
#include "python/glue/owner.h"

#include <cstddef>
#include <type_traits>

/* ctypes knows no const. An enum is an int to it, and c_void_p stands for any pointer. */
template <class Ours, class Theirs> struct agree;

template <class Ours, class Theirs>
struct agree_bare : std::bool_constant<std::is_same_v<Ours, Theirs> ||
                                       (std::is_same_v<Ours, int> && std::is_enum_v<Theirs>)> {
};

template <class Ours, class Theirs>
struct agree_bare<Ours *, Theirs *>
    : std::bool_constant<std::is_void_v<Ours> || agree<Ours, Theirs>::value> {
};

template <class Ours, class Theirs> struct agree : agree_bare<Ours, std::remove_cv_t<Theirs>> {
};

template <class Our, class... Ours, class Their, class... Theirs>
constexpr bool same_signature(Our (*)(Ours...), Their (*)(Theirs...))
{
    return agree<Our, Their>::value && (agree<Ours, Theirs>::value && ...);
}
