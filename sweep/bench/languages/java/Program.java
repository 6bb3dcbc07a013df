import java.util.List;
import java.util.function.ToLongBiFunction;

record Program(String name, ToLongBiFunction<List<Agent>, Boolean> body) {}
