package mazegrade;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes down whatever a method returns. */
final class Json {
    static final int LONGEST = 400000;
    private static final int DEEPEST = 6;

    static void write(StringBuilder json, Object value, int depth) {
        if (json.length() > LONGEST) return;
        if (value == null || value instanceof Boolean) {
            json.append(value);
        } else if (value instanceof Number) {
            double number = ((Number) value).doubleValue();
            json.append(Double.isNaN(number) ? "null" : Double.isInfinite(number) ? "{\"<type>\":\"inf\"}" : value);
        } else if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
            quote(json, value.toString());
        } else if (depth > DEEPEST) {
            json.append("{\"<type>\":\"object\"}");
        } else if (value instanceof Optional) {
            write(json, ((Optional<?>) value).orElse(null), depth);
        } else if (value instanceof Set) {
            write(json.append("{\"<type>\":\"set\",\"<items>\":"), ((Set<?>) value).toArray(), depth);
            json.append('}');
        } else if (value instanceof Map.Entry) {
            write(json, new Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()}, depth);
        } else if (value instanceof Iterable) {
            String before = "";
            json.append('[');
            for (Object item : (Iterable<?>) value) {
                write(json.append(before), item, depth + 1);
                before = ",";
                if (json.length() > LONGEST) return;
            }
            json.append(']');
        } else if (value.getClass().isArray()) {
            json.append('[');
            for (int at = 0; at < Array.getLength(value) && json.length() <= LONGEST; at++) {
                write(json.append(at > 0 ? "," : ""), Array.get(value, at), depth + 1);
            }
            json.append(']');
        } else {
            writeObject(json, value);
        }
    }

    /** An object whose first two whole numbers are its place is a square. Their names may say which is the row. */
    private static void writeObject(StringBuilder json, Object value) {
        List<Object> numbers = new ArrayList<>();
        for (Class<?> type = value.getClass(); type != null && numbers.size() < 2; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getType() != int.class || Modifier.isStatic(field.getModifiers()) || numbers.size() == 2) continue;
                try {
                    if (!Modifier.isPublic(field.getModifiers()) || !Modifier.isPublic(type.getModifiers())) field.setAccessible(true);
                    numbers.add(field.getName().toLowerCase().matches("r|.*row.*") ? 0 : numbers.size(), field.get(value));
                } catch (ReflectiveOperationException | RuntimeException closed) {
                    // The library's own classes keep their fields to themselves.
                }
            }
        }
        if (numbers.size() == 2) {
            write(json, numbers, 0);
        } else {
            quote(json.append("{\"<type>\":"), value.getClass().getSimpleName());
            json.append('}');
        }
    }

    private static void quote(StringBuilder json, String text) {
        json.append('"');
        for (int at = 0; at < text.length() && at <= LONGEST; at++) {
            char letter = text.charAt(at);
            if (letter < ' ' || letter == '"' || letter == '\\') {
                json.append("\\u").append(Integer.toHexString(0x10000 + letter).substring(1));
            } else {
                json.append(letter);
            }
        }
        json.append('"');
    }
}
