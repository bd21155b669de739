
// Appended to every script. Prints what each case returns or throws.
function show(...$cases)
{
    foreach ($cases as $case) {
        try {
            echo json_encode($case(), 1024 /* 1.0 keeps its point */), "\n";
        } catch (Error $error) {
            echo get_class($error), ': ', $error->getMessage(), "\n";
        }
    }
}
