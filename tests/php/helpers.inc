<?php
// Dumps what each function returns, or says what it throws.
function attempt(...$functions) {
    foreach ($functions as $function) {
        try {
            var_dump($function());
        } catch (Throwable $e) {
            echo get_class($e), ': ', $e->getMessage(), ' (line ', $e->getLine(), ")\n";
        }
    }
}

// Says when it ends.
#[AllowDynamicProperties]
class Noisy {
    function __construct(public $name) {}
    function __destruct() { echo "end of $this->name\n"; }
}
