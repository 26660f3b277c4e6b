// Turns a failed call into an exception with the library's message.
#ifndef EXAMPLE_HOST_CHECKED_H
#define EXAMPLE_HOST_CHECKED_H

#include <inkfield/inkfield.h>

#include <stdexcept>

// Every call that can fail takes its error last. Where exceptions are off, log the message instead.
template <typename Call, typename... Arguments> void checked(Call call, Arguments... arguments) {
    ink_error error;
    if (call(arguments..., &error) != INK_OK) {
        throw std::runtime_error(error.message);
    }
}

#endif
